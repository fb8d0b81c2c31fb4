"""Whom the players know nothing of."""

from copy import copy
from typing import Any, Protocol, runtime_checkable

from affray.engine.actions import Action
from affray.engine.combatant import Combatant
from affray.engine.fight import AnyFight
from affray.engine.menu import Menu
from affray.engine.questions import Choice
from affray.engine.words import Words
from affray.errors import Illegal
from affray.ground.grid import Grid


def unseen(fight: AnyFight, c: Combatant) -> bool:
    """Hidden, not here yet, or an NPC in a square that is not revealed and that no PC has in sight."""
    if c.hidden or c.arrives:
        return True
    grid = fight.ground
    if not isinstance(grid, Grid) or c.role == "pc" or c.place in grid.revealed.squares:
        return False
    return not any(pc.role == "pc" and pc.present and grid.sees(pc, c) for pc in fight.people.values())


def names_an_unseen_side(fight: AnyFight, words: Words) -> bool:
    for part in words[1:]:
        side = [c for c in fight.roster() if c.side == part]
        if (side and all(unseen(fight, c) for c in side)) or (
            isinstance(part, tuple) and names_an_unseen_side(fight, part)
        ):
            return True
    return False


def role_seen(c: Combatant, viewer: str) -> str:
    return "npc" if viewer and c.role != "pc" else c.role


def turn_marker(fight: AnyFight, viewer: str) -> str:
    """Whose turn it seems to be. While the unseen act, that is whoever comes next."""
    if not viewer or not fight.acting:
        return fight.acting
    waiting = (who for who in fight.waiting if fight.rules.keeps_turn(fight[who]))
    return next((who for who in (fight.acting, *waiting) if who == viewer or not unseen(fight, fight[who])), "")


class PlayersMenu(Menu):
    """A PC's turn on the player's own screen."""

    def default(self) -> Action:
        """Not the tactic's choice, which weighs the enemy's wounds and armor."""
        legal = [offer for offer in self.offers() if offer.plan]
        return min(legal, key=lambda offer: (not offer.verb.attack, not offer.verb.moves)).action

    def read(self, text: str) -> Action:
        action = super().read(text)
        if action.dm or action.beside:
            raise Illegal("Only the referee can give a DM, or say who stands beside whom.")
        return action


@runtime_checkable
class _Targeting(Protocol):
    """A choice of an action, such as a turn's or a suppression declared ahead of it."""

    fight: AnyFight
    actor: Combatant


def as_known(choice: Choice[Any]) -> Choice[Any]:
    """A PC picks targets as if the unseen were hidden, so that no offer, default or refusal names them."""
    if not isinstance(choice, _Targeting) or choice.actor.id != choice.who:
        return choice
    if choice.actor.role != "pc" or not (choice.fight.ground.mapped or any(c.arrives for c in choice.fight.roster())):
        return choice
    known = copy(choice)
    known.fight = choice.fight.copy()
    known.actor = known.fight[choice.who]
    for c in known.fight.people.values():
        c.hidden = c.hidden or (c is not known.actor and unseen(choice.fight, c))
    return known

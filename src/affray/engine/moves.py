"""Moving, leaving the fight, and the actions that are the same in every game."""

from affray.engine.actions import Action, Plan, Verb
from affray.engine.combatant import GAVE_UP, Combatant
from affray.engine.fight import AnyFight, Stage, Stages
from affray.engine.table import Table
from affray.engine.words import Words
from affray.ground import Place

TOUCHING = 1.0  # metres; where someone who walks up to another stops


class Move(Stage, frozen=True):
    """Go place by place, giving others their reactions at each."""

    route: tuple[Place, ...]

    def run(self, fight: AnyFight, table: Table) -> Stages:
        mover = fight[self.who]
        for index, place in enumerate(self.route):
            if not fight.rules.able(fight, mover):
                table.say("{@} stops at {}.", self.who, fight.ground.describe(mover.place))
                break
            if place != mover.place:
                mover.place, mover.cover = place, 0
            if reactions := fight.rules.reactions(fight, mover, "move"):
                rest = self.route[index + 1 :]
                return (*reactions, Move(self.who, rest)) if rest else tuple(reactions)
        return ()


def route(fight: AnyFight, mover: Combatant, action: Action, allowance: float) -> tuple[Place, ...]:
    """Toward the action's target, or `away` from it; the nearest enemy if it names none.

    With no target, direction or distance, the mover keeps moving about on the spot.
    """
    away = "away" in action.words
    metres = allowance if action.metres is None else min(action.metres, allowance)
    marks = [fight[who] for who in action.targets] or fight.enemies(mover)
    if not marks or not (action.targets or away or action.metres):
        return (mover.place,)
    if away:
        return fight.ground.route_away(mover, marks[0], metres)
    return fight.ground.route_to(mover, marks[0], metres, TOUCHING)


def heading(fight: AnyFight, mover: Combatant, way: tuple[Place, ...]) -> str:
    if way[-1] == mover.place:
        return "on the spot"
    return f"from {fight.ground.describe(mover.place)} to {fight.ground.describe(way[-1])}"


class Announce(Stage, frozen=True):
    words: Words

    def run(self, fight: AnyFight, table: Table) -> Stages:
        table.say(*self.words, kind="action")
        return ()


class Leave(Stage, frozen=True):
    how: str  # FLED or GAVE_UP

    def run(self, fight: AnyFight, table: Table) -> Stages:
        if fight[self.who].standing:
            fight[self.who].left = self.how
            table.say("{@} gives up." if self.how == GAVE_UP else "{@} has fled.", self.who, kind="action")
        return ()


def _other(fight: AnyFight, actor: Combatant, action: Action) -> Plan:
    words = ("{@}: {}", actor.id, action.note) if action.note else ("{@} does something else.", actor.id)
    return Plan((Announce(actor.id, words),))


def _surrender(fight: AnyFight, actor: Combatant, action: Action) -> Plan:
    return Plan((Leave(actor.id, GAVE_UP),))


def _done(fight: AnyFight, actor: Combatant, action: Action) -> Plan:
    return Plan((Announce(actor.id, ("{@} does no more this turn.", actor.id)),))


OTHER = Verb("other", "anything else, with a note for the log", _other, takes=("note",))
SURRENDER = Verb("surrender", "give up, and leave the fight", _surrender, aliases=("give up",))
DONE = Verb("done", "end the turn", _done, aliases=("pass", "wait"))

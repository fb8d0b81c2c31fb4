"""Skipping the questions of unseen NPCs and the referee's private throws, so that no player's screen waits."""

from typing import Any

from affray.engine.maps.visibility import unseen
from affray.engine.play.menu import Menu
from affray.engine.questions import Choice, Throw
from affray.engine.ruleset import AnyFight
from affray.engine.words import mentioned
from affray.ground.grid import Grid
from affray.ground.layout import Region
from affray.referee.free_throws import FreeThrow
from affray.session.checkpoint import AnswerSlot, Checkpoint
from affray.session.live_table import LiveTable


def _is_unseen_npc(fight: AnyFight, who: str) -> bool:
    return bool(who) and fight[who].role != "pc" and unseen(fight, fight[who])


def _owners(fight: AnyFight, asked: Throw[Any] | Choice[Any]) -> tuple[str, ...]:
    """A throw of the referee's belongs to whoever it is made for."""
    if asked.who or not isinstance(asked, Throw):
        return (asked.who,)
    return tuple(mentioned(asked.why))[:1] or fight.stages[-1].thrown_for()


def _throws_privately(fight: AnyFight) -> bool:
    """The referee has called for a throw that no PC is part of."""
    stage = fight.stages[-1]
    return isinstance(stage, FreeThrow) and not any(who and fight[who].role == "pc" for who, _ in stage.throwers)


def _revealed(fight: AnyFight) -> Region | None:
    return fight.ground.revealed if isinstance(fight.ground, Grid) else None


class _SkippingTable(LiveTable):
    """Plays on as if each unseen NPC did nothing. What it plays is only shown, and never saved."""

    def __init__(self, checkpoint: Checkpoint, seed: int) -> None:
        super().__init__(checkpoint, seed)
        self.skipped: set[str] = set()
        self._last_round = max(1, checkpoint.fight.round) + 1  # there may be nobody else to stop for

    def _ask(self, slot: AnswerSlot, asked: Throw[Any] | Choice[Any]) -> str | None:
        if _throws_privately(self.fight):
            return ""
        # A throw at someone in sight is left open: its result must come from the referee's dice.
        owners = _owners(self.fight, asked)
        about = (*owners, *(mentioned(asked.why) if isinstance(asked, Throw) else ()))
        if self._working.round > self._last_round or not all(_is_unseen_npc(self._working, who) for who in about):
            return super()._ask(slot, asked)
        self.skipped.update(owners)
        if isinstance(asked, Throw):
            return ""
        if isinstance(asked, Menu):
            return "done"
        # Healing cannot be turned down at the prompt.
        return asked.spell(asked.default() if asked.kind == "healing" else asked.declined())


def past_the_unseen(paused: LiveTable, checkpoint: Checkpoint, seed: int) -> LiveTable:
    """The pause to show the players: `paused`, or a later one if every question at it is hidden from them."""
    fight, questions = paused.fight, paused.questions
    owners = (who for question in questions for who in _owners(fight, question.asked))
    if not questions or not (_throws_privately(fight) or all(_is_unseen_npc(fight, who) for who in owners)):
        return paused
    table = _SkippingTable(checkpoint, seed)
    table.advance()
    if _revealed(table.fight) != _revealed(fight):
        return paused  # the PC who saw more may never get there
    # If playing on reveals someone, as an ambush does, the players must not see that before the referee gets there.
    secret = table.skipped.union(c.id for c in fight.roster() if c.hidden and c.role != "pc")
    return table if all(_is_unseen_npc(table.fight, who) for who in secret) else paused

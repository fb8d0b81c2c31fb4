"""Stages that wound or heal."""

from typing import Any

from affray.engine.combatant import Combatant
from affray.engine.fight import AnyFight, Stage, Stages
from affray.engine.table import Table


class Harm(Stage, frozen=True):
    """A stage that reads and changes nothing but the body of `who`, so that it can be tabulated."""

    def take(self, body: Any, table: Table) -> tuple[Any, "Harm | None"]:
        """The body afterwards, and the rest of the wound."""
        raise NotImplementedError

    def run(self, fight: AnyFight, table: Table) -> Stages:
        victim = fight[self.who]
        body, rest = self.take(victim.body, table)
        change_body(victim, body, table)
        return (rest,) if rest else ()


def change_body(who: Combatant, body: Any, table: Table) -> None:
    before, who.body = who.body, body
    if not table.logs:
        return
    news = ("{@} is {}.", who.id, body.condition) if body.condition != before.condition else ()
    if str(body) != str(before):
        words = ("{@}: {} to {}, {}.", who.id, str(before), str(body), body.condition)
        table.say(*words, kind="wound", secret=who.id, public=news)
    elif news:
        table.say(*news, kind="wound")

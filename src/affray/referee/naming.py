"""Renaming someone, or the fight. An id stays as it is, so seats, orders and the log follow the new name."""

from collections.abc import Sequence

from affray.engine import fields as read
from affray.engine.characters.roster import id_for, read_name
from affray.engine.combatant import Combatant
from affray.engine.questions import REFEREE
from affray.engine.ruleset import AnyFight
from affray.engine.table import Table
from affray.errors import Illegal, Malformed
from affray.names import fold
from affray.referee.rulings import Ruling


class Rename(Ruling, frozen=True):
    who: str
    name: str

    def apply(self, fight: AnyFight, table: Table) -> None:
        name, c = read_name(self.name), fight[self.who]
        for other in fight.people.values():
            if other.id != c.id and fold(other.name) == fold(name):
                raise Illegal(f'There is already a "{other.name}".')
        table.say("Referee: {} is now called {}.", c.name, name, kind="ruling", secret=REFEREE)
        c.name = name


def match_ids(fight: AnyFight, members: Sequence[Combatant]) -> None:
    """Give each member's namesake their id, and nobody else. A PC with the name that a member began with is them."""
    ids, people = {fold(c.name): c.id for c in members}, list(fight.people.values())
    claimed = {ids[fold(c.name)] for c in people if fold(c.name) in ids}
    for c in people:
        if fold(c.name) in ids:
            c.id = ids[fold(c.name)]
        elif c.id in claimed or (c.id in ids.values() and c.role != "pc"):
            c.id = id_for(c.name, {*ids.values(), *fight.people})
    fight.people = {c.id: c for c in people}


class Retitle(Ruling, frozen=True):
    title: str

    def apply(self, fight: AnyFight, table: Table) -> None:
        if not fold(title := read.text(self.title)):
            raise Malformed("Give the fight a title.")
        fight.title = title
        table.say("Referee: the fight is now called {}.", title, kind="ruling", secret=REFEREE)

"""A campaign's roster: a fight that is already over, and always under the campaign's present rules."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, fields, replace

from affray.desk.table_rules import TableRules
from affray.engine.ruleset import AnyFight, RuleSet
from affray.referee.party import Carry, redefined, refitted
from affray.referee.rulings import Ruling
from affray.session.checkpoint import Checkpoint, Ruled
from affray.session.session import Session
from affray.session.storage.store import Store
from affray.values import Shared

UNWRITTEN_GEAR = "unwritten gear"  # among its belongings, if the gear that it was founded with is in no written rules


class Roster(Session):
    """Each state is refitted as it is read, so undo takes back a wound and leaves the rules alone."""

    def __init__(self, store: Store, fight_id: int) -> None:
        self._rules: tuple[TableRules, RuleSet[Any]] | None = None
        super().__init__(store, fight_id)

    def refresh(self) -> bool:
        if self._rules and self.store.fight(self.id).version != self.version:
            self._rules = None
        return super().refresh()

    def _present_rules(self) -> tuple[TableRules, RuleSet[Any]]:
        if not self._rules:
            first = super()._checkpoint_at(0).fight.rules
            with self._reading():
                rules = (TableRules.kept_with(self.store, self.id) or TableRules.of_rule_set(first)).between_fights()
                if self.store.belongings(self.id, UNWRITTEN_GEAR):
                    gear = _brought_up_to_date(first.gear, first.bundled_gear())
                    rules = replace(rules, base=None if gear == first.bundled_gear() else gear)
            self._rules = rules, rules.rule_set()
        return self._rules

    @property
    def rules(self) -> TableRules:
        return self._present_rules()[0]

    def _checkpoint_at(self, step: int) -> Checkpoint:
        checkpoint, rules = super()._checkpoint_at(step), self._present_rules()[1]
        then = checkpoint.fight.rules
        people = {
            who: redefined(refitted(c, then.gear, rules), then, rules) for who, c in checkpoint.fight.people.items()
        }
        return replace(checkpoint, fight=replace(checkpoint.fight, rules=rules, people=people))

    @property
    def step(self) -> int:
        """The number of its present step. A later step always has a higher one."""
        return self._head

    def at(self, step: int) -> AnyFight:
        return self._checkpoint_at(step).fight

    def since(self, step: int) -> list[tuple[int, Ruling]]:
        """The rulings that stand and were made later, each with its step."""
        later = (number for number in self._steps_to(self._head) if number > step)
        return [(n, entry.ruling) for n in later for entry in self._steps[n].entries if isinstance(entry, Ruled)]

    @property
    def rulings(self) -> list[Ruling]:
        """Those that stand, oldest first."""
        return [ruling for _, ruling in self.since(0)]

    def carries(self, source: str) -> list[tuple[int, Carry]]:
        """Each time that the fight with this uid was carried over. With no uid, each time that people were added."""
        return [(n, ruling) for n, ruling in self.since(0) if isinstance(ruling, Carry) and ruling.source == source]


def _brought_up_to_date(saved: Shared, bundled: Shared) -> Shared:
    """The saved gear, with today's version of each bundled item that the table left as it was."""
    tables = {
        name: tuple(next((new for new in getattr(bundled, name) if _is_older_copy(item, new)), item) for item in items)
        for name, items in asdict(saved).items()
        if isinstance(items, tuple)
    }
    return replace(saved, **tables)


def _is_older_copy(old: object, new: object) -> bool:
    """Whether they agree in all but optional figures that the old one lacks. No house rule can remove such a figure."""
    if isinstance(old, tuple) and isinstance(new, tuple):
        return len(old) == len(new) and all(map(_is_older_copy, old, new))
    if isinstance(old, Struct) and type(old) is type(new):
        lacking = [f.name for f in fields(old) if f.default is None and getattr(old, f.name) is None]
        return all(name in lacking or _is_older_copy(was, getattr(new, name)) for name, was in asdict(old).items())
    return old == new

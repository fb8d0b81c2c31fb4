"""People who join a fight that is under way, read as the set-up reads them."""

from collections.abc import Sequence

from msgspec import Struct

from affray.desk.setup import newcomers
from affray.desk.setup.sheets import in_page_words
from affray.desk.setup.state import Entry, with_own_name
from affray.engine.characters.roster import enlist, stem, with_main_dice
from affray.engine.ruleset import AnyFight
from affray.errors import Illegal, Malformed, Mistake
from affray.names import fold, printable
from affray.referee.rulings import Add, Join, Ruling


class Joining(Struct, frozen=True):
    text: str  # "4 thugs", or a name and stats
    side: str
    count: int = 1  # if the text gives none
    stock: bool = False  # it names a stock NPC, even if someone in the fight has that name
    at: str = ""
    hidden: bool = False
    squad: bool = False
    pc: bool = False

    def ruling(self, fight: AnyFight, own: Sequence[Entry] = ()) -> tuple[Ruling, list[str]]:
        """With whatever was doubtful or unused in the text. `own` is the referee's library."""
        if not fold(self.side):
            raise Malformed("Give their side a name.")
        if not self.at.strip() and fold(self.side) not in map(fold, fight.sides()):
            raise Malformed(f"{printable(self.side)[:60]} is a new side, so say where they are.")
        given = {"at": self.at.strip(), "hidden": self.hidden, "squad": self.squad, "role": self.pc and "pc"}
        placing: Entry = {"side": self.side} | {key: value for key, value in given.items() if value}
        count, name = newcomers.counted_name(printable(self.text))
        for c in () if self.stock else fight.roster():
            if c.side == self.side and fold(name) in (fold(stem(c.name)) + ending for ending in ("", "s", "es")):
                return Add(stem(c.name), (*placing.items(), ("count", count * self.count))), []
        return self._strangers(fight.copy(), own, placing)

    def _strangers(self, trial: AnyFight, own: Sequence[Entry], placing: Entry) -> tuple[Ruling, list[str]]:
        found = newcomers.find(self.text, trial.rules, [], own)
        people = []
        for entry in found.entries:
            if entry.held:
                raise Illegal(f"{entry.name}: {entry.held}")
            fields = with_main_dice({"count": self.count} | entry.fields | placing)
            try:
                people += enlist(trial, with_own_name(fields, [c.name for c in trial.people.values()]))
            except Mistake as mistake:
                raise Illegal(f"{entry.name}: {in_page_words(mistake)}") from None
        if not people:
            raise Malformed("Name a stock NPC, or give a name and stats.")
        doubts = [doubt.text for entry in found.entries for doubt in entry.questions]
        return Join(tuple(people)), [*doubts, *(f'"{each.text}" was not used.' for each in found.skipped)]

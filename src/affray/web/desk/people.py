"""What the set-up and a campaign are both asked while people are being added."""

from msgspec import Struct

from affray.desk import library
from affray.desk.setup import newcomers
from affray.desk.setup.sheets import Sheet, tried
from affray.desk.setup.state import Entry, Setup
from affray.desk.storage.desk_store import DeskStore
from affray.engine.characters.roster import fields_of
from affray.engine.ruleset import AnyFight
from affray.errors import Illegal, within


class Find(Struct, tag="find"):
    """Read what was typed or pasted, or else a file."""

    text: str = ""
    name: str = ""
    data: bytes | None = None

    def serve(self, store: DeskStore, fight: AnyFight, taken: list[str], *, any_game: bool = False) -> newcomers.Found:
        if self.data is None:
            return newcomers.find(
                self.text, fight.rules, taken, library.own_npcs(store, fight.rules), any_game=any_game
            )
        with within(self.name):
            return newcomers.find(self.data, fight.rules, taken, any_game=any_game)


class Try(Struct, tag="try"):
    entries: list[Entry]

    def serve(self, fight: AnyFight) -> list[Sheet]:
        keys = [field.name for field in fields_of(fight)]
        return [tried(fight.copy(), {"side": "any"} | newcomers.respelled(entry, keys)) for entry in self.entries]


class KeepNpc(Struct, tag="keep npc"):
    entry: Entry

    def serve(self, store: DeskStore, setup: Setup) -> None:
        fight = setup.empty_fight()
        entry = newcomers.respelled(self.entry, [field.name for field in fields_of(fight)])
        if problem := tried(fight.copy(), {"side": "any"} | entry).problem:
            raise Illegal(problem)
        library.keep_npc(store, fight.rules, entry, setup.rules)


class ForgetNpc(Struct, tag="forget npc"):
    name: str

    def serve(self, store: DeskStore, setup: Setup) -> None:
        library.forget_npc(store, setup.rules.rule_set(), self.name)


LibraryRequest = KeepNpc | ForgetNpc

"""Preparing an encounter from a scenario on disk, which may name a map file and house rules beside it."""

from pathlib import Path

from affray.desk import rulebooks
from affray.desk.encounters.saved import new_encounter
from affray.desk.setup.editor import SetupEditor
from affray.desk.setup.edits.people import problems_of
from affray.desk.setup.edits.whole import open_scenario
from affray.desk.storage import map_files
from affray.desk.storage.desk_store import DeskStore
from affray.desk.table_rules import TableRules
from affray.errors import Illegal, within
from affray.formats.documents import read_bytes
from affray.formats.maps import LARGEST_MAP, Beside, map_table
from affray.formats.scenario import gather, read_scenario, rules_of


def prepare_from(store: DeskStore, source: str, campaign: int) -> int:
    """`source` is a file, or an example's name. Returns the encounter's number."""
    scenario = read_scenario(source)
    with within(source), store.transaction():
        editor = SetupEditor(store, new_encounter(store, campaign))
        if editor.campaign and "rules" in scenario:
            editor.campaign.check_game(rules_of(scenario).game)
        elif not editor.campaign:
            gather(scenario)  # so that a mistake is told with its place in the file
        if isinstance(scenario.get("rules"), Path):
            text = TableRules.of_house(house := rules_of(scenario)).rulebook.text
            scenario["rules"] = (
                rulebooks.keep_house_rules(store, text, scenario["rules"].name).name if text else house.name
            )
        if isinstance(beside := scenario.get("map"), Beside):
            scenario["map"] = table = dict(map_table(beside.written))
            if "file" in table:
                file = beside.folder / str(table["file"]).strip().replace("\\", "/")
                with within(f"map: {file.name}"):
                    table["upload"] = map_files.keep(store, file.name, read_bytes(file, LARGEST_MAP))
        open_scenario(editor, scenario)
        editor.bring(campaign)
        if problem := next(filter(None, problems_of(editor.setup)), ""):
            raise Illegal(problem)
        store.advance(editor.latest.id, editor.latest.version, f"opening {Path(source).name}", editor.setup.encoded())
    return editor.latest.id

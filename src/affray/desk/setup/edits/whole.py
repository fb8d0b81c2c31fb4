"""Edits that start a set-up afresh, or bring in a whole file or party."""

from pathlib import PureWindowsPath
from typing import Any

from msgspec.structs import replace

from affray.desk import rulebooks
from affray.desk.campaigns.campaign import Campaign
from affray.desk.campaigns.scenarios import under
from affray.desk.setup.editor import SetupEditor, namesakes_of
from affray.desk.setup.edits.base import Edit
from affray.desk.setup.edits.people import check_head_count, problems_of, sided
from affray.desk.setup.newcomers import respelled, uploaded
from affray.desk.setup.state import USUAL_SIDES, Setup, blank
from affray.desk.storage import map_files
from affray.engine import fields as read
from affray.engine.characters.roster import enlist, fields_of, with_main_dice
from affray.errors import Illegal, NeedsConsent, within
from affray.formats import scenario as scenarios
from affray.formats.documents import as_text, check_size
from affray.formats.house_rules import RULE, gear_in, named_rules, new_to, written_name
from affray.formats.maps import map_table
from affray.names import fold, listed, lookup
from affray.referee.party import players


class Clear(Edit, tag="clear"):
    """The rules and the campaign stay."""

    def apply(self, editor: SetupEditor) -> str:
        editor.setup = replace(blank(editor.setup.rules), campaign=editor.setup.campaign, adopted=editor.setup.adopted)
        return "clearing"


class OpenScenario(Edit, tag="scenario"):
    name: str  # a file's, or with no data an example's
    data: bytes | None = None
    map: str = ""  # the digest of its map's file, once that has been asked for

    def apply(self, editor: SetupEditor) -> str:
        with within(self.name):
            check_size(self.data or b"")
            texts = scenarios.example_texts()
            scenario = uploaded(lookup(self.name, texts, "example") if self.data is None else as_text(self.data))
            if self.map and "map" in scenario:
                scenario["map"] = {**map_table(scenario["map"]), "upload": self.map}
            open_scenario(editor, {"title": PureWindowsPath(self.name).stem} | scenario)
        return f"opening {self.name}"


def open_scenario(editor: SetupEditor, scenario: dict[str, Any]) -> None:
    editor.setup = _set_up(editor, scenario)
    check_head_count(editor)


def _find_map(editor: SetupEditor, scenario: dict[str, Any]) -> str:
    """The folder of the upload that its map is in, if it is in one."""
    with within("map"):
        table = dict(map_table(scenario["map"])) if "map" in scenario else {}
    if "file" not in table:
        return ""
    folder = map_files.folder_of(editor.store, map_files.digest_for(editor.store, table))
    del table["upload"]
    scenario["map"] = table | {"file": map_files.first_guess(folder)["file"]}
    return folder


def _set_up(editor: SetupEditor, scenario: dict[str, Any]) -> Setup:
    """What no form could put right is refused here. Anything else opens, and shows its problem."""
    book, campaign = editor.setup.rulebook, editor.campaign
    with within("rules"):
        written = read.text(scenario.pop("rules", book.name))
        own = campaign and fold(PureWindowsPath(written).stem) in (fold(book.name), fold(book.file))
        if not (named := rulebooks.named_in_a_file(editor.store, written) or (book if own else None)):
            if not written.lower().endswith(".toml"):
                named_rules(written)
            raise Illegal(f'it needs the house rules "{written}". Open that file first.')
    entries, gear = scenario.pop("combatant", []), gear_in(scenario)
    scenario |= {key: [item for kind, item in gear if kind == key] for key, _ in gear}
    setup = Setup(named, scenario, map_folder=_find_map(editor, scenario))
    if campaign and named.read().game.combatant is book.read().game.combatant:
        setup.play_by(under(campaign, scenario, named.read())[1])
        setup.campaign, scenario = campaign.id, setup.scenario
    rules = scenarios.gather(scenario | setup.ground() | {"rules": setup.house()}).rules
    scenario["options"] = {name: rules.options[name] for name in read.keyed(scenario.get("options", {}), rules.options)}
    if band := [
        band for band in rules.distances if fold(band) == fold(scenarios.band_name(str(scenario.get("range"))))
    ]:
        scenario["range"] = band[0]
    keys = [field.name for field in fields_of(setup.empty_fight())]
    for entry in entries if isinstance(entries, list) else [entries]:
        setup.add(sided(setup, {"side": USUAL_SIDES[0]} | respelled(entry, keys)))
    for side in USUAL_SIDES[::-1]:
        if len(setup.sides) < 2 and fold(side) not in map(fold, setup.sides):
            missing = 1 if any(entry.get("role") == "pc" for entry in setup.entries) else 0
            setup.sides.insert(missing, USUAL_SIDES[missing] if setup.entries else side)
    setup.scenario |= scenarios.about_sides(setup.scenario, setup.sides)
    return setup


class Bring(Edit, tag="bring"):
    """A campaign's characters, or with 0 nobody's. Under another game's rules, the set-up starts afresh."""

    campaign: int
    anyway: bool = False

    def apply(self, editor: SetupEditor) -> str:
        if not self.anyway and self.campaign != editor.setup.campaign and (losses := self._losses(editor)):
            raise NeedsConsent(f"{' '.join(losses)} Undo would bring it all back.")
        if not self.campaign:
            editor.bring(0)
            return "leaving the campaign out"
        campaign, setup = Campaign.numbered(editor.store, self.campaign), editor.setup
        if campaign.session.fight.rules.combatant is not setup.rulebook.read().game.combatant:
            editor.setup = blank(campaign.rules)
        elif setup.campaign != self.campaign:
            _take_rules(setup, campaign)
        editor.bring(self.campaign)
        return f"bringing {campaign.title}"

    def _losses(self, editor: SetupEditor) -> list[str]:
        setup, losses = editor.setup, []
        if placed := [c.name for c in editor.members if setup.placings[c.id].keys() - {"side"}]:
            losses.append(f"The places and gear given to {listed(placed)} here would go.")
        if self.campaign:
            campaign = Campaign.numbered(editor.store, self.campaign)
            rules = campaign.session.fight.rules
            if rules.combatant is not setup.rulebook.read().game.combatant:
                if setup.people or any(setup.scenario.values()):
                    return [f"{campaign.title} plays another game, {rules.title}, so this set-up would start afresh."]
            elif twins := [c.name for entry in setup.entries for c in namesakes_of(entry, campaign.party)]:
                losses.append(f"{campaign.title}'s {listed(twins)} would replace what is written here for them.")
            elif setup.rules.options != campaign.rules.options and setup.rules.options and not setup.campaign:
                losses.append(f"{campaign.title}'s options would replace those set here.")
        return losses


def _take_rules(setup: Setup, campaign: Campaign) -> None:
    """Play by the campaign's rules, adding the set-up's own that they lack. A former campaign's stays only if used."""
    rules, others, sound = campaign.rules, gear_in(setup.adopted.scenario) if setup.adopted else (), problems_of(setup)
    gear, setup.adopted = new_to(campaign.session.fight.rules, gear_in(setup.scenario)), None
    theirs = {written_name(RULE, item) for item in rules.as_document().get(RULE, [])}
    gear += tuple((RULE, item) for item in setup.scenario.get(RULE, []) if written_name(RULE, item) not in theirs)
    setup.play_by(rules.with_gear(tuple(item for item in gear if item not in others)))
    if problems_of(setup) != sound:
        setup.play_by(rules.with_gear(tuple(item for item in gear if item[0] != RULE or item not in others)))


class KeepParty(Edit, tag="keep party"):
    """Start a campaign with one side's PCs, or all of it if it has none."""

    side: str
    name: str

    def apply(self, editor: SetupEditor) -> str:
        fight = editor.setup.empty_fight()
        for entry in editor.setup.entries:
            if entry["side"] == self.side:
                with within(str(entry.get("name"))):
                    enlist(fight, with_main_dice(entry))
        if not fight.people:
            raise Illegal(f"{self.side} has nobody to keep.")
        campaign = Campaign.found(editor.store, self.name, fight.rules, players(fight.roster()), editor.setup.rules)
        editor.setup.adopted = None
        editor.bring(campaign.session.id)
        return f"bringing {campaign.title}"

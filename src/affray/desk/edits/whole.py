"""Edits that start a set-up afresh, or bring in a whole file or party."""

from collections.abc import Mapping
from pathlib import PureWindowsPath
from typing import Any

from msgspec.structs import replace

from affray.desk import rulebooks
from affray.desk.campaign import Campaign
from affray.desk.edits.base import Edit
from affray.desk.edits.people import (
    check_heads,
    sided,
)
from affray.desk.newcomers import respelled, uploaded
from affray.desk.setup import (
    USUAL_SIDES,
    Bench,
    Setup,
)
from affray.engine import fields as read
from affray.engine.party import players
from affray.engine.roster import enlist, fields_of
from affray.errors import Illegal, within
from affray.formats import scenario as scenarios
from affray.formats.documents import as_text, check_size
from affray.formats.house_rules import gear_in, named_rules
from affray.names import fold, lookup, one_of


class Clear(Edit, tag="clear"):
    """The rules and the campaign stay."""

    def apply(self, bench: Bench) -> str:
        bench.setup = replace(bench.setup.bare(), campaign=bench.setup.campaign)
        return "clearing"


class OpenScenario(Edit, tag="scenario"):
    name: str  # a file's, or with no data an example's
    data: bytes | None = None

    def apply(self, bench: Bench) -> str:
        with within(self.name):
            check_size(self.data or b"")
            texts = scenarios.example_texts()
            scenario = uploaded(lookup(self.name, texts, "example") if self.data is None else as_text(self.data))
            setup = _set_up(bench, {"title": PureWindowsPath(self.name).stem} | scenario)
        if setup.rulebook.read().game.combatant is bench.setup.rulebook.read().game.combatant:
            setup.campaign = bench.setup.campaign
        bench.setup = setup
        check_heads(bench)
        return f"opening {self.name}"


def _set_up(bench: Bench, scenario: dict[str, Any]) -> Setup:
    """What no form could put right is refused here. Anything else opens, and shows its problem."""
    with within("rules"):
        written = read.text(scenario.pop("rules", bench.setup.rulebook.name))
        if not (book := rulebooks.named_in_a_file(bench.shelf, written)):
            if not written.lower().endswith(".toml"):
                named_rules(written)
            raise Illegal(f'it needs the house rules "{written}". Open that file first.')
    entries, gear = scenario.pop("combatant"), gear_in(scenario)
    scenario |= {key: [item for kind, item in gear if kind == key] for key, _ in gear}
    rules = scenarios.gather(scenario | {"rules": book.read()}).rules
    scenario["options"] = {name: rules.options[name] for name in read.keyed(scenario.get("options", {}), rules.options)}
    if band := [band for band in rules.distances if fold(band) == fold(str(scenario.get("range")))]:
        scenario["range"] = band[0]
    setup = Setup(book, scenario)
    keys = [field.name for field in fields_of(setup.empty_fight())]
    for entry in entries:
        setup.entries.append(sided(setup, {"side": USUAL_SIDES[0]} | respelled(entry, keys)))
    for side in USUAL_SIDES[::-1]:
        if len(setup.sides) < 2 and fold(side) not in map(fold, setup.sides):
            has_pcs = any(entry.get("role") == "pc" for entry in setup.entries)
            setup.sides.insert(1 if has_pcs else 0, USUAL_SIDES[has_pcs] if setup.entries else side)
    _spell_sides(setup)
    return setup


def _spell_sides(setup: Setup) -> None:
    def named(raw: object) -> list[str]:
        return [one_of(read.text(side), setup.sides, "side") for side in read.items(raw)]

    scenario = setup.scenario
    with within("allies"):
        groups = read.items(scenario.get("allies", []))
        scenario["allies"] = list(map(named, groups if all(isinstance(group, list) for group in groups) else [groups]))
    with within("neutral"):
        scenario["neutral"] = named(scenario.get("neutral", []))
    if "surprise" in scenario:
        with within("surprise"):
            scenario["surprise"] = one_of(read.text(scenario["surprise"]), setup.sides, "side")


class Bring(Edit, tag="bring"):
    """A campaign's characters, or with 0 nobody's. Under another game's rules, the set-up starts afresh."""

    campaign: int

    def apply(self, bench: Bench) -> str:
        if not self.campaign:
            bench.bring(0)
            return "leaving the campaign out"
        campaign, setup = Campaign.numbered(bench.shelf, self.campaign), bench.setup
        usual = bench.usual_for(campaign)
        if usual.rulebook.read().game.combatant is not setup.rulebook.read().game.combatant:
            bench.setup = usual
        elif setup.campaign != self.campaign:
            setup.scenario = {key: value for key, value in setup.scenario.items() if key != "options"}
            for key, value in usual.scenario.items():
                own = [] if isinstance(value, Mapping) else setup.scenario.get(key, [])
                setup.scenario[key] = [*value, *(item for item in own if item not in value)] if own else value
            setup.rulebook = usual.rulebook
        bench.bring(self.campaign)
        return f"bringing {campaign.title}"


class KeepParty(Edit, tag="keep party"):
    """Start a campaign with one side's PCs, or all of it if it has none."""

    side: str
    name: str

    def apply(self, bench: Bench) -> str:
        fight = bench.setup.empty_fight()
        for entry in bench.setup.entries:
            if entry["side"] == self.side:
                with within(str(entry.get("name"))):
                    enlist(fight, entry)
        if not fight.people:
            raise Illegal(f"{self.side} has nobody to keep.")
        campaign = Campaign.found(bench.shelf, self.name, fight.rules, players(fight.roster()))
        bench.remember_rules(campaign)
        bench.bring(campaign.session.id)
        return f"bringing {campaign.title}"

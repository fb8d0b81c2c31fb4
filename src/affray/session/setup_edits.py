"""Each change that can be made to a set-up. `apply` returns a few words for the undo button."""

from collections.abc import Mapping
from pathlib import PureWindowsPath
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from affray.engine import fields as read
from affray.engine.party import players
from affray.engine.roster import LONGEST_NAME, MOST_COMBATANTS, enlist, fields_of
from affray.errors import Illegal, Malformed, Stale, within
from affray.formats import scenario as scenarios
from affray.formats.documents import as_text, check_size
from affray.formats.house_rules import gear_in, named_rules, with_gear
from affray.formats.writing import as_toml
from affray.names import fold, listed, lookup, one_of
from affray.session import rulebooks
from affray.session.campaign import Campaign
from affray.session.newcomers import respelled, uploaded, with_own_name
from affray.session.setup import (
    GEAR,
    KEEPS,
    PLACING,
    RULES_KEYS,
    USUAL_SIDES,
    Bench,
    Entry,
    Setup,
    count_of,
    names_of,
    place,
)
from affray.session.sheets import tried
from affray.session.shelf import Shelf

Who = int | str  # an entry by its place in the list, or a campaign's member by id


class Edit(Struct):
    def apply(self, bench: Bench) -> str:
        raise NotImplementedError


def edit(shelf: Shelf, version: int, change: Edit) -> str:
    """Make and save a change to that version of the set-up."""
    shelf.as_seen(version)
    bench = Bench(shelf)
    before = bench.setup.encoded()
    label = change.apply(bench)
    bench.bring(bench.setup.campaign)
    bench.setup.empty_fight()  # what cannot be shown is not saved
    if (after := bench.setup.encoded()) != before:
        shelf.advance(version, label, before, after)
    return label


# The scene and the rules


class SetScene(Edit, tag="scene"):
    key: Literal["title", "about", "range", "rounds", "surprise"]
    value: str

    def apply(self, bench: Bench) -> str:
        scenario, value = bench.setup.scenario, self.value.strip()
        scenario.pop(self.key, None)
        with within(self.key):
            if value and self.key == "range":
                scenarios.distance(bench.setup.tried_gear()[0], value)
            if value and self.key == "rounds":
                scenario[self.key] = read.number(value, 1, scenarios.MOST_ROUNDS)
            elif value:
                scenario[self.key] = read.text(value, 2000 if self.key == "about" else read.LONGEST_TEXT)
        return f"the {self.key}"


class SetOption(Edit, tag="option"):
    name: str
    value: str  # nothing for the rules' own

    def apply(self, bench: Bench) -> str:
        usual = bench.setup.rulebook.read().rule_set()
        name = one_of(self.name, usual.options, "option")
        value = usual.with_options({name: self.value.strip() or usual.options[name]}).options[name]
        options = bench.setup.scenario.setdefault("options", {})
        options[name] = value
        if value == usual.options[name]:
            del options[name]
        return f"{name} {value}"


class ChooseRules(Edit, tag="rules"):
    name: str

    def apply(self, bench: Bench) -> str:
        setup, book = bench.setup, rulebooks.rulebook(bench.shelf, self.name)
        before, house = setup.rulebook.read(), book.read()
        rules, same_game = house.rule_set(), house.game.combatant is before.game.combatant
        if not same_game:
            bench.bring(0)
        options = {option.name: option for option in rules.declared_options if option.name not in house.options}
        kept = setup.scenario.get("options", {}).items()
        setup.scenario["options"] = {
            name: value
            for name, value in kept
            if name in options and (value in options[name].values or options[name].tidy)
        }
        if not any(map(str.isdigit, band := str(setup.scenario.get("range", "0")))) and band not in rules.distances:
            del setup.scenario["range"]
        setup.rulebook = book
        if same_game and before.gear and any(_problems(setup)):
            # They still carry the gear of the house rules that they are leaving.
            kinds = {kind.name: kind for kind in rules.gear_kinds() if kind.known is not None}
            for key, item in reversed(before.gear):
                if key in kinds and not kinds[key].proper(str(kinds[key].as_table(item)["name"])):
                    setup.scenario[key] = [item, *setup.scenario.get(key, [])]
        return f"the change to {book.name}"


class OpenHouseRules(Edit, tag="house rules"):
    name: str
    data: bytes

    def apply(self, bench: Bench) -> str:
        with within(self.name):
            check_size(self.data)
            book = rulebooks.shelve(bench.shelf, as_text(self.data), self.name)
        return ChooseRules(book.name).apply(bench)


class KeepHouseRules(Edit, tag="keep rules"):
    """Make house rules of the options and own gear."""

    name: str

    def apply(self, bench: Bench) -> str:
        if not fold(name := read.text(self.name, LONGEST_NAME)):
            raise Malformed("Give the house rules a name.")
        text = as_toml({"name": name} | bench.setup.own_rules())
        bench.setup.rulebook = rulebooks.shelve(bench.shelf, text, f"{name}.toml")
        bench.setup.scenario = {key: value for key, value in bench.setup.scenario.items() if key not in RULES_KEYS}
        return f"keeping {name}"


class PutGear(Edit, tag="gear"):
    kind: Literal["weapon", "armor", "body-chart"]
    index: int | None  # none for a new one
    item: dict[str, Any] | str | None  # none to remove it

    def apply(self, bench: Bench) -> str:
        setup = bench.setup
        items = setup.scenario.setdefault(self.kind, [])
        index = len(items) if self.index is None else self.index
        if not 0 <= index <= len(items):
            raise Stale("That is no longer there.")
        if self.item is None:
            del items[index : index + 1]
            return f"removing the {self.kind}"
        earlier = replace(setup, scenario=setup.scenario | {self.kind: items[:index]})
        rules = with_gear(earlier.tried_gear()[0], ((self.kind, self.item),))
        table = next(kind for kind in rules.gear_kinds() if kind.name == self.kind).as_table(self.item)
        items[index : index + 1] = [table]
        gear_in(setup.scenario)  # which has a limit
        return str(table.get("name", f"the {self.kind}"))


# Sides


class NameSide(Edit, tag="side"):
    side: str  # nothing for a new one
    name: str

    def apply(self, bench: Bench) -> str:
        setup, name = bench.setup, read.text(self.name, LONGEST_NAME)
        if not fold(name):
            raise Malformed("Give the side a name.")
        if any(fold(name) == fold(other) for other in setup.sides if other != self.side):
            raise Illegal(f'There is already a side called "{name}".')
        if not self.side:
            setup.sides.append(name)
            return f"adding {name}"

        def renamed(value: Any) -> Any:
            return list(map(renamed, value)) if isinstance(value, list) else name if value == self.side else value

        setup.sides = renamed(setup.sides)
        for entry in (*setup.entries, *setup.placings.values()):
            entry["side"] = renamed(entry["side"])
        for key in setup.scenario.keys() & {"allies", "neutral", "surprise"}:
            setup.scenario[key] = renamed(setup.scenario[key])
        return f"renaming {self.side}"


class RemoveSide(Edit, tag="remove side"):
    side: str

    def apply(self, bench: Bench) -> str:
        setup = bench.setup
        if any(placing["side"] == self.side for placing in setup.placings.values()):
            raise Illegal("The campaign's characters are on that side. Move them first.")
        if len(setup.sides) <= 2:
            raise Illegal("A fight needs two sides.")
        TakeStand(self.side, "hostile").apply(bench)
        setup.sides = [side for side in setup.sides if side != self.side]
        setup.entries = [entry for entry in setup.entries if entry["side"] != self.side]
        return f"removing {self.side}"


class TakeStand(Edit, tag="stand"):
    side: str
    stand: Literal["hostile", "neutral", "allied"]
    friend: str = ""

    def apply(self, bench: Bench) -> str:
        scenario, side = bench.setup.scenario, self.side
        groups = [[other for other in group if other != side] for group in scenario.get("allies", [])]
        neutral = [other for other in scenario.get("neutral", []) if other not in (side, self.friend)]
        if self.stand == "allied":
            friend = one_of(self.friend, (other for other in bench.setup.sides if other != side), "side")
            groups += [] if any(friend in group for group in groups) else [[friend]]
            next(group for group in groups if friend in group).append(side)
        scenario["allies"] = [group for group in groups if len(group) > 1]
        scenario["neutral"] = [*neutral, side] if self.stand == "neutral" else neutral
        return f"making {side} {self.stand}"


# People


class Add(Edit, tag="add"):
    entries: list[Entry]

    def apply(self, bench: Bench) -> str:
        setup, fight = bench.setup, bench.setup.empty_fight()
        keys = [field.name for field in fields_of(fight)]
        for written in self.entries:
            entry = _sided(setup, respelled(written, keys))
            with within(str(entry.get("name", "the newcomer"))[:LONGEST_NAME]):
                enlist(fight.copy(), entry)
            alike = (other for other in setup.entries if other | {"count": 1} == entry | {"count": 1})
            if entry.get("role") != "pc" and (same := next(alike, None)):
                same["count"] = count_of(same) + count_of(entry)
            else:
                setup.entries.append(with_own_name(entry, bench.names))
            _check_heads(bench)
        return f"adding {_named(self.entries)}"


class Rewrite(Edit, tag="rewrite"):
    who: int
    entry: Entry

    def apply(self, bench: Bench) -> str:
        setup, fight = bench.setup, bench.setup.empty_fight()
        entry = _sided(setup, respelled(self.entry, (field.name for field in fields_of(fight))))
        enlist(fight, entry)
        was = _chosen(bench, [self.who])[0]
        others = set(map(fold, bench.names)) - set(map(fold, names_of(was)))
        if clash := [name for name in names_of(entry) if fold(name) in others]:
            raise Illegal(f'There is already a "{clash[0]}".')
        setup.entries[self.who] = entry
        _check_heads(bench)
        return f"editing {entry['name']}"


class Change(Edit, tag="change"):
    """The same fields for several. A blank clears one."""

    people: list[Who]
    fields: Entry
    keep_weapons: bool = False  # the new ones go in hand, before their own

    def apply(self, bench: Bench) -> str:
        fight, fields = bench.setup.empty_fight(), dict(self.fields)
        if "side" in fields:
            _sided(bench.setup, fields)
        members = {c.id: c for c in bench.members}
        for who, entry in zip(self.people, _chosen(bench, self.people), strict=True):
            changed = entry | fields
            if self.keep_weapons and (new := read.items(fields.get("weapons", []))):
                changed["weapons"] = [*new, *(old for old in read.items(entry.get("weapons", [])) if old not in new)]
            changed = {
                key: value for key, value in changed.items() if value not in ("", None, []) and value is not False
            }
            if isinstance(who, str):
                if KEEPS in entry:
                    changed[KEEPS] = entry[KEEPS]
                if fields.keys() - {*PLACING, *GEAR}:
                    raise Illegal(f"{members[who].name} belongs to the campaign. Change that on its page.")
                if "weapons" in fields:
                    changed[KEEPS] = self.keep_weapons and entry.get(KEEPS, True)
                with within(members[who].name):
                    place(fight, replace(members[who]), changed)
            elif (problem := tried(fight.copy(), changed).problem) not in ("", tried(fight.copy(), entry).problem):
                raise Illegal(f"{entry.get('name')}: {problem}")
            entry.clear()
            entry.update(changed)
        _check_heads(bench)
        return f"changing {listed(fields)}"


class Split(Edit, tag="split"):
    who: int

    def apply(self, bench: Bench) -> str:
        entry = _chosen(bench, [self.who])[0]
        each = {key: value for key, value in entry.items() if key != "count"}
        bench.setup.entries[self.who : self.who + 1] = [each | {"name": name} for name in names_of(entry)]
        return f"splitting {entry.get('name')}"


class Remove(Edit, tag="remove"):
    """A campaign's member only stays behind."""

    people: list[Who]

    def apply(self, bench: Bench) -> str:
        setup, gone = bench.setup, _chosen(bench, self.people)
        setup.entries = [entry for index, entry in enumerate(setup.entries) if index not in self.people]
        setup.staying = list(dict.fromkeys([*setup.staying, *(who for who in self.people if isinstance(who, str))]))
        return f"removing {_named(gone)}"


class Recall(Edit, tag="recall"):
    who: str

    def apply(self, bench: Bench) -> str:
        bench.setup.staying = [other for other in bench.setup.staying if other != self.who]
        return "bringing them along"


def _chosen(bench: Bench, people: list[Who]) -> list[Entry]:
    known: dict[Who, Entry] = dict(enumerate(bench.setup.entries))
    known |= {c.id: bench.setup.placings[c.id] for c in bench.members}
    if not all(who in known for who in people):
        raise Stale("They are no longer here.")
    return [known[who] for who in people]


def _sided(setup: Setup, entry: Entry) -> Entry:
    with within("side"):
        side = read.text(entry.get("side", ""), LONGEST_NAME)
    entry["side"] = setup.side_named(side) if fold(side) else setup.sides[0]
    return entry


def _named(entries: list[Entry]) -> str:
    names = [str(entry["name"]) for entry in entries if "name" in entry]
    return listed(names) if 0 < len(names) == len(entries) <= 3 else f"{len(entries)} of them"


def _check_heads(bench: Bench) -> None:
    if sum(map(count_of, bench.setup.entries)) > MOST_COMBATANTS:
        raise Illegal(f"A fight holds at most {MOST_COMBATANTS} combatants.")


def _problems(setup: Setup) -> list[str]:
    fight = setup.empty_fight()
    return [tried(fight, entry).problem for entry in setup.entries]


# The whole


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
        _check_heads(bench)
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
        setup.entries.append(_sided(setup, {"side": USUAL_SIDES[0]} | respelled(entry, keys)))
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


AnyEdit = (
    SetScene
    | SetOption
    | ChooseRules
    | OpenHouseRules
    | KeepHouseRules
    | PutGear
    | NameSide
    | RemoveSide
    | TakeStand
    | Add
    | Rewrite
    | Change
    | Split
    | Remove
    | Recall
    | Clear
    | OpenScenario
    | Bring
    | KeepParty
)

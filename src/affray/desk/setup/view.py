"""A set-up as its page shows it."""

from pathlib import Path
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import replace

from affray.desk import rulebooks
from affray.desk.campaigns.fights import Fought, reminders
from affray.desk.library import equipped, own_npcs, with_stock
from affray.desk.setup.editor import SetupEditor
from affray.desk.setup.edits import Who
from affray.desk.setup.edits.scene import SceneKey
from affray.desk.setup.sheets import Box, Sheet, boxes, in_page_words, sheet_of, tried
from affray.desk.setup.state import Entry, gear_id, place
from affray.desk.storage.desk_store import DeskStore
from affray.desk.table_rules import TableRules
from affray.desk.workshop.drafts import draft_of
from affray.engine.combatant import Combatant
from affray.engine.effects.rule import HIT
from affray.engine.fight import ROUND_LIMIT
from affray.engine.own_gear import GearKind
from affray.engine.ruleset import AnyFight, RuleSet
from affray.errors import Mistake
from affray.formats.house_rules import EFFECT, RULE, written_name
from affray.formats.maps import map_table, map_title
from affray.formats.scenario import distance
from affray.formats.writing import as_toml, commented
from affray.names import fold
from affray.referee.party import between_fights
from affray.session.storage.store import CAMPAIGN


class Person(Struct):
    who: Who
    fields: Entry
    sheet: Sheet
    staying: bool = False


class Side(Struct):
    name: str
    stand: str  # "hostile", "neutral" or "allied"
    friend: str
    place: str  # where its people stand, unless they have a place of their own
    people: list[Person]


class Setting(Struct):
    name: str
    help: str
    values: tuple[str, ...]  # none if any of a kind will do
    value: str
    usual: str


class Part(Struct):
    """One field of a kind of gear."""

    name: str
    help: str
    form: str
    choices: tuple[str, ...]
    needed: bool
    start: Any


class GearForm(Struct):
    name: str
    help: str
    models: list[str] | None  # none if the game has only one of it
    parts: list[Part]


class Owned(Struct):
    kind: str
    id: str
    values: dict[str, Any]
    problem: str


class Written(Struct):
    """A rule or an effect that is in force, in the workshop's order."""

    kind: str
    name: str
    sound: bool


class Forms(Struct):
    """What is needed to add someone under these rules."""

    boxes: list[Box]
    own: list[Person]
    stock: list[Person]
    expects: str


class SetupView(Struct):
    id: int
    fight: Fought | None  # the latest that was started from it
    version: int
    undo: str | None
    redo: str | None
    rules: str
    about: str
    house: bool  # they are house rules
    unkept: bool  # they are not as any rule set or kept house rules have them
    written: list[Written]
    rulebooks: list[rulebooks.Listed]
    scene: dict[str, str]
    usual: dict[str, str]  # what each of those is if it is left blank
    bands: dict[str, float]
    options: list[Setting]
    gear_forms: list[GearForm]
    gear: list[Owned]
    sides: list[Side]
    campaign: int
    campaigns: list[tuple[int, str]]
    forms: Forms
    problem: str  # why it cannot start
    warnings: list[str]
    map: str  # its name, or nothing


def forms(fight: AnyFight, library: DeskStore | None = None) -> Forms:
    """One of the referee's own is listed even if these rules cannot use them, so that the reason shows."""
    own, trial = (own_npcs(library, fight.rules), equipped(library, fight)) if library else ([], fight)
    stock = [
        Person(0, entry, tried(trial.copy(), entry | {"side": "-stock"})) for entry in with_stock(own, fight.rules)
    ]
    return Forms(
        boxes(fight),
        stock[: len(own)],
        [one for one in stock[len(own) :] if not one.sheet.problem],
        fight.rules.reader().expects,
    )


def setup_view(editor: SetupEditor) -> SetupView:
    setup, latest = editor.setup, editor.latest
    house, empty = setup.rulebook.read(), setup.empty_fight()
    rules, usual = empty.rules, house.rule_set().options
    people = _people(editor, empty.copy())
    warnings = reminders(editor.campaign) if editor.campaign else []
    ready, problem = _readiness(editor, people, warnings)
    kinds = {kind.name: kind for kind in rules.gear_kinds()}
    items = setup.tried_gear()[1]
    gap = distance(rules, None)
    return SetupView(
        latest.id,
        Fought.of(editor.store.fight(latest.fight)) if latest.fight else None,
        latest.version,
        latest.undo,
        latest.redo,
        setup.rulebook.name,
        house.about,
        bool(setup.rulebook.text),
        _unkept(editor),
        _written(setup.rules, items),
        rulebooks.listing(editor.store, rules.combatant),
        {key: _typed(setup.scenario.get(key, "")) for key in get_args(SceneKey)},
        {
            "title": editor.usual_title(),
            "range": next(band for band, metres in rules.distances.items() if metres == gap),
            "rounds": str(ROUND_LIMIT),
            "scene": _some_scene(empty),
        },
        dict(rules.distances),
        [
            Setting(o.name, o.help, () if o.tidy else o.values, rules.options[o.name], usual[o.name])
            for o in rules.declared_options
        ],
        [_gear_form(kind, rules) for kind in kinds.values()],
        [
            Owned(key, gear_id(item), _gear_values(kinds.get(key), item), trouble)
            for key, item, trouble in items
            if key not in (RULE, EFFECT)
        ],
        [_side(editor, side, people, ready) for side in setup.sides],
        setup.campaign,
        [(saved.id, saved.title) for saved in editor.store.fights(CAMPAIGN)],
        forms(empty, editor.store),
        problem,
        warnings,
        map_title(setup.scenario["map"]) if "map" in setup.scenario else "",
    )


def _typed(value: object) -> str:
    return "; ".join(map(str, value)) if isinstance(value, list) else str(value)


def _some_scene(fight: AnyFight) -> str:
    """An example for the empty box."""
    return f"smoke within 3m of {'5,3' if fight.ground.mapped else '10'}"


def _people(editor: SetupEditor, fight: AnyFight) -> list[Person]:
    def member(c: Combatant) -> Sheet:
        try:
            place(fight, placed := between_fights(fight.rules, c), setup.placings[c.id])
        except Mistake as mistake:
            return Sheet(c.name, role=c.role, problem=in_page_words(mistake))
        return sheet_of(replace(fight, people={placed.id: placed}), placed)

    setup = editor.setup
    members = editor.keyed_members.items()
    people = [Person(key, setup.placings[c.id], member(c), c.id in setup.staying) for key, c in members]
    return people + [Person(who, entry, tried(fight, entry)) for who, entry in setup.people.items()]


def _readiness(editor: SetupEditor, people: list[Person], warnings: list[str]) -> tuple[AnyFight | None, str]:
    if len(manned := editor.manned_sides()) < 2:
        empty = [side for side in editor.setup.sides if side not in manned]
        return None, f"Add someone to {empty[0]}." if manned else "Add someone to each side."
    if wrong := [one.sheet.name or "someone with no name" for one in people if one.sheet.problem and not one.staying]:
        return None, f"Correct {wrong[0]}{f' and {len(wrong) - 1} more' if wrong[1:] else ''} first."
    try:
        return editor.fight(warnings.append), ""
    except Mistake as mistake:
        return None, "A fight needs two hostile sides." if mistake.code == "no-enemies" else str(mistake)


def _side(editor: SetupEditor, name: str, people: list[Person], ready: AnyFight | None) -> Side:
    scenario = editor.setup.scenario
    allies: list[str] = next((group for group in scenario.get("allies", []) if name in group), [])
    friend = next((side for side in allies if side != name), "")
    stand = "allied" if friend else "neutral" if name in scenario.get("neutral", []) else "hostile"
    own = [one for one in people if one.fields["side"] == name]
    unplaced = {fold(one.sheet.name + " 1" * (one.sheet.count > 1)) for one in own if "at" not in one.fields}
    places = [ready.ground.describe(c.place) for c in ready.roster() if fold(c.name) in unplaced] if ready else []
    return Side(name, stand, friend, places[0] if places else "", own)


def _unkept(editor: SetupEditor) -> bool:
    """Reopened house rules differ from the kept ones even when they have been emptied."""
    rules = editor.setup.rules
    kept = rulebooks.rulebooks(editor.store).get(rules.rulebook.name, rules.rulebook)
    return bool(rules.scenario) or (rules.rulebook.is_bare() and not kept.is_bare())


def _written(table: TableRules, tried: list[tuple[str, Any, str]]) -> list[Written]:
    own, found = {(key, written_name(key, item)): problem for key, item, problem in tried}, []
    for item in draft_of(table):
        key = (item.kind, written_name(item.kind, item.values))
        found.append(Written(item.kind, item.values.get("name", ""), not own.get(key)))
    return found


def _gear_form(kind: GearKind, rules: RuleSet[Any]) -> GearForm:
    parts = [Part(f.name, f.help, f.form, f.choices, f.needed, f.start()) for f in kind.fields]
    if kind.name == "weapon" and HIT in rules.vocabulary.moments:
        effects = tuple(effect.name for effect in rules.effects.values())
        parts.append(Part("applies", "effects that its hits put on the target", "text", effects, False, None))
    return GearForm(kind.name, kind.help, None if kind.known is None else kind.models, parts)


def _gear_values(kind: GearKind | None, item: Any) -> dict[str, Any]:
    """As its form shows them."""
    try:
        values = kind.as_table(item) if kind else {}
        if isinstance(values.get("applies"), list):
            values["applies"] = ", ".join(map(str, values["applies"]))
        for field in kind.fields if kind else ():
            if field.name in values and field.form in ("flag", "choice", "choices", "grid"):
                values[field.name] = field.read(values[field.name])
    except Mistake:
        return item if isinstance(item, dict) else {"name": str(item)}
    return values


def as_file(editor: SetupEditor) -> str:
    """A scenario file that needs no other."""
    if editor.campaign:
        apart = editor.copy()
        apart.bring(0)
        return commented(f"The characters of the campaign {editor.campaign.title} are not in this file.") + as_file(
            apart
        )
    scenario = editor.scenario()
    if folder := editor.setup.map_folder:
        scenario["map"] = {**map_table(scenario["map"]), "upload": Path(folder).name}
    entries = [{"name": entry.get("name", "")} | entry for entry in scenario.pop("combatant")]
    return as_toml(scenario | editor.setup.rules.as_document() | {"combatant": entries})

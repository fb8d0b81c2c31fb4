"""Edits to the people of a set-up."""

from msgspec.structs import replace

from affray.desk.library import with_gear_for
from affray.desk.setup.editor import SetupEditor
from affray.desk.setup.edits.base import Edit, Who
from affray.desk.setup.newcomers import respelled
from affray.desk.setup.sheets import tried
from affray.desk.setup.state import (
    GEAR,
    KEEPS,
    PLACING,
    TURNED,
    Entry,
    Setup,
    count_of,
    names_of,
    new_id,
    place,
    with_own_name,
)
from affray.engine import fields as read
from affray.engine.characters.roster import LONGEST_NAME, MOST_COMBATANTS, enlist, fields_of
from affray.errors import Illegal, Stale, within
from affray.names import fold, listed


class Add(Edit, tag="add"):
    entries: list[Entry]

    def apply(self, editor: SetupEditor) -> str:
        editor.setup.play_by(with_gear_for(editor.store, editor.setup.rules, self.entries))
        setup, fight = editor.setup, editor.setup.empty_fight()
        keys = [field.name for field in fields_of(fight)]
        for written in self.entries:
            entry = sided(setup, respelled(written, keys))
            with within(str(entry.get("name", "the newcomer"))[:LONGEST_NAME]):
                enlist(fight.copy(), entry)
            alike = (other for other in setup.entries if other | {"count": 1} == entry | {"count": 1})
            if entry.get("role") != "pc" and (same := next(alike, None)):
                same["count"] = count_of(same) + count_of(entry)
            else:
                setup.add(with_own_name(entry, editor.names))
            check_head_count(editor)
        return f"adding {_named(self.entries)}"


class Rewrite(Edit, tag="rewrite"):
    who: int
    entry: Entry
    shown: Entry | None = None  # what the form began with, so that another window's changes to other fields stay

    def apply(self, editor: SetupEditor) -> str:
        setup, fight = editor.setup, editor.setup.empty_fight()
        was, keys = _chosen(editor, [self.who])[0], [field.name for field in fields_of(fight)]
        entry = respelled(self.entry, keys)
        if self.shown is not None:
            shown, now = respelled(self.shown, keys), respelled(was, keys)
            merged = {key: (now if entry.get(key) == shown.get(key) else entry).get(key) for key in entry | now}
            entry = {key: value for key, value in merged.items() if value is not None}
        if sided(setup, entry)["side"] != was["side"] and was.get("role") == entry.get("role") == "pc":
            entry |= {"role": "npc"} if setup.opposes_the_party(entry["side"]) else {}
        enlist(fight, entry)
        others = set(map(fold, editor.names)) - set(map(fold, names_of(was)))
        if clash := [name for name in names_of(entry) if fold(name) in others]:
            raise Illegal(f'There is already a "{clash[0]}".')
        setup.people[self.who] = entry
        check_head_count(editor)
        return f"editing {entry['name']}"


class Change(Edit, tag="change"):
    """The same fields for several. A blank clears one."""

    people: list[Who]
    fields: Entry
    keep_weapons: bool = False  # the new ones go in hand, before their own

    def apply(self, editor: SetupEditor) -> str:
        fight, fields = editor.setup.empty_fight(), dict(self.fields)
        if "side" in fields:
            sided(editor.setup, fields)
        members = editor.keyed_members
        turning = "side" in fields and editor.setup.opposes_the_party(fields["side"])
        for who, entry in zip(self.people, _chosen(editor, self.people), strict=True):
            changed = entry | fields
            if isinstance(who, str) and "side" in fields:
                changed[TURNED] = turning
            elif turning and entry.get("role") == "pc":
                changed["role"] = "npc"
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
        check_head_count(editor)
        return f"changing {listed(fields)}" if fields else ""


class Split(Edit, tag="split"):
    who: int

    def apply(self, editor: SetupEditor) -> str:
        entry = _chosen(editor, [self.who])[0]
        each = {key: value for key, value in entry.items() if key != "count"}
        apart = {new_id(): each | {"name": name} for name in names_of(entry)}
        parts = (apart if who == self.who else {who: other} for who, other in editor.setup.people.items())
        editor.setup.people = {who: other for part in parts for who, other in part.items()}
        return f"splitting {entry.get('name')}"


class Remove(Edit, tag="remove"):
    """A campaign's member only stays behind."""

    people: list[Who]

    def apply(self, editor: SetupEditor) -> str:
        setup, gone = editor.setup, _chosen(editor, self.people)
        setup.people = {who: entry for who, entry in setup.people.items() if who not in self.people}
        behind = (c.id for key, c in editor.keyed_members.items() if key in self.people)
        setup.staying = list(dict.fromkeys([*setup.staying, *behind]))
        return f"removing {_named(gone)}"


class Recall(Edit, tag="recall"):
    who: str

    def apply(self, editor: SetupEditor) -> str:
        _chosen(editor, [self.who])
        member = editor.keyed_members[self.who]
        editor.setup.staying = [other for other in editor.setup.staying if other != member.id]
        return "bringing them along"


def _chosen(editor: SetupEditor, people: list[Who]) -> list[Entry]:
    known: dict[Who, Entry] = {key: editor.setup.placings[c.id] for key, c in editor.keyed_members.items()}
    known.update(editor.setup.people.items())
    if not all(who in known for who in people):
        raise Stale("They are no longer here: another window has removed them. Nothing was changed.")
    return [known[who] for who in people]


def sided(setup: Setup, entry: Entry) -> Entry:
    with within("side"):
        side = read.text(entry.get("side", ""), LONGEST_NAME)
    entry["side"] = setup.side_named(side) if fold(side) else setup.sides[0]
    return entry


def _named(entries: list[Entry]) -> str:
    names = [str(entry["name"]) for entry in entries if "name" in entry]
    return listed(names) if 0 < len(names) == len(entries) <= 3 else f"{len(entries)} of them"


def check_head_count(editor: SetupEditor) -> None:
    if sum(map(count_of, editor.setup.entries)) > MOST_COMBATANTS:
        raise Illegal(f"A fight holds at most {MOST_COMBATANTS} combatants.")


def problems_of(setup: Setup) -> list[str]:
    fight = setup.empty_fight()
    return [tried(fight, entry).problem for entry in setup.entries]

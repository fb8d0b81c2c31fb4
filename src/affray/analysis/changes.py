"""A scenario with something changed: `range=long`, `autofire=one-throw`, `Thug.count=5`, `Crew.armor=Cloth`."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike, fspath
from typing import Any

from msgspec import Struct

from affray.engine import fields as read
from affray.engine.characters.roster import MOST_COMBATANTS, fields_of, groups, make_room, stem
from affray.engine.combatant import Combatant
from affray.engine.play.mentions import person
from affray.engine.ruleset import AnyFight
from affray.errors import Illegal, Malformed, within
from affray.formats import scenario as files
from affray.formats.house_rules import HouseRules
from affray.formats.scenario import Scenario
from affray.names import fold, unknown

COUNT, SKILL, RULES = "count", "skill", "rules"
MOST_VALUES = 200
_SCENE = ("range", "rounds", "surprise")
_SYNONYMS = {"heads": COUNT, "headcount": COUNT, "tactics": "tactic"}

Changes = Mapping[str, object]


class WithParty(Struct, frozen=True):
    """A scenario that a campaign's characters join."""

    scenario: Scenario
    rules: HouseRules  # those that it is played by
    set_up: Callable[[Scenario, str | None, Changes, Callable[[str], None]], AnyFight]  # as `formats.scenario.set_up`


Source = str | PathLike[str] | Mapping[str, object] | WithParty


def read_source(source: Source) -> Scenario | WithParty:
    if isinstance(source, WithParty):
        return source
    return files.tidy(source) if isinstance(source, Mapping) else files.read_scenario(fspath(source))


def read_values(written: str) -> list[str]:
    """`Cloth,Mesh`, or a run of whole numbers such as `2..6`."""
    values: list[str] = []
    for part in filter(None, map(str.strip, re.split("[,;]", written))):
        run = re.fullmatch(r"([+-]?\d{1,6})\s*(?:\.\.\.?|-|\u2013|\u2026|to)\s*([+-]?\d{1,6})", part)
        low, high = sorted(map(int, run.groups())) if run else (0, 0)
        signed = "+" if part[0] in "+-" else ""
        values += [f"{n:{signed}}" for n in range(low, min(high, low + MOST_VALUES) + 1)] if run else [part]
    if not 1 <= len(values) <= MOST_VALUES:
        raise Malformed(f"give from 1 to {MOST_VALUES} values, such as 2,4,6 or 2..6.")
    return list(dict.fromkeys(values))


def subject(name: str) -> tuple[str, str]:
    """Whom a change is to, if it says, and what it changes."""
    who, _, what = name.rpartition(".")
    return who.strip(), _SYNONYMS.get(fold(what), what.strip())


def changed(
    source: Scenario | WithParty, changes: Changes, warn: Callable[[str], None] = lambda message: None
) -> AnyFight:
    """The fight that the scenario describes once it is changed."""
    if isinstance(source, WithParty):
        scenario, house, set_up = dict(source.scenario), source.rules, source.set_up
    else:
        scenario, house, set_up = dict(source), None, files.set_up
    options, personal = {}, []
    rules = next((str(value) for name, value in changes.items() if fold(name) == RULES), None)
    declared = files.rules_of(scenario, rules or house).game.declared_options
    for name, value in changes.items():
        who, what = subject(name)
        option = next((o for o in declared if fold(o.name) == fold(name)), None)
        # `surprise` is an option when it is on or off, and otherwise names a side.
        if option and (fold(name) not in _SCENE or read.is_flag(value)):
            options[option.name] = value
            if fold(name) in _SCENE:
                scenario.pop(fold(name), None)
        elif fold(name) in _SCENE:
            scenario[fold(name)] = value
            if fold(name) == "surprise" and fold(str(value)) in ("none", "nobody", "off"):
                del scenario["surprise"]
        elif fold(name) != RULES:
            personal.append((name, who, what, value))
    fight = set_up(scenario, rules, options, warn)
    for name, who, what, value in personal:
        if fold(what) == COUNT:
            with within(name):
                scenario["combatant"] = _counted(scenario, fight, who, read.number(value, 0, MOST_COMBATANTS))
                fight = set_up(scenario, rules, options, lambda message: None)
    for name, who, what, value in personal:
        if fold(what) != COUNT:
            with within(name):
                change(fight, who, what, value)
    return fight


def chosen(fight: AnyFight, who: str) -> list[Combatant]:
    """A name, a side, a group, `pcs`, `npcs`, or `Thug` for every Thug. An empty name means everybody."""
    roster, several = fight.roster(), groups(fight)
    if found := [c for c in roster if fold(c.name) == fold(who)]:
        return found
    for word, ids in several.items():
        if fold(word) == (fold(who) or "all"):
            return [fight[one] for one in ids]
    if found := [c for c in roster if fold(who) in (fold(stem(c.name)), fold(c.name) + "s")]:
        return found
    if (named := person(who.split(), roster)) and named[1] == len(who.split()):
        return [named[0]]
    raise unknown(who, [*(stem(c.name) for c in roster), *several], "name or side")


def change(fight: AnyFight, who: str, what: str, value: object) -> None:
    """Set a field, or `skill`, for those whom `who` means."""
    people = chosen(fight, who)
    fields = [field for field in fields_of(fight) if field.in_scenario and field.name != "side"]
    others = () if who else (*_SCENE, RULES, *fight.rules.options)
    key = (
        SKILL if fold(what) == SKILL else read.key_of(what, [*(f.name for f in fields), COUNT, SKILL, *others], "name")
    )
    for c in people:
        if key == SKILL:
            level = read.number(value, -20, 20)
            # `+1` and `-1` are from where each of them is now.
            relative = level < 0 or str(value).strip().startswith("+")
            fight.rules.train(c, lambda now: max(0, now + level if relative else level))  # noqa: B023
        else:
            for field in fields:
                if field.name == key:
                    field.put(c, value)
        if c.arrives == 1:  # there from the start
            c.arrives = 0
        fight.rules.complete(c)
    if key == "at":
        make_room(fight, people)


def _counted(scenario: Scenario, fight: AnyFight, who: str, heads: int) -> list[dict[str, Any]]:
    """The scenario's entries, changed so that `who` numbers `heads` in all. The largest entry is changed first."""
    if not who:
        raise Malformed(f"say whose, such as {fight.sides()[-1]}.count.")
    listed = scenario.get("combatant", [])
    entries = [{fold(k) if fold(k) in ("name", COUNT) else k: v for k, v in e.items()} for e in _as_list(listed)]
    sizes = [read.number(entry.get(COUNT, 1)) for entry in entries]
    # A party comes first in the fight, so the entries' own people are gathered again.
    alone: Scenario = {key: scenario[key] for key in ("map", "combatant") if key in scenario}
    ids, meant = list(files.gather_under(alone, fight.rules).people), {c.id for c in chosen(fight, who)}
    if not meant.issubset(ids):
        raise Illegal(f"the campaign says how many are in its party. Vary another head count than {who}'s.")
    members = [set(ids[sum(sizes[:index]) :][:size]) for index, size in enumerate(sizes)]
    if any(them & meant and not them <= meant for them in members):
        raise Illegal(f"{who} is one of several alike. Leave out the number.")
    order = sorted((i for i, them in enumerate(members) if them & meant), key=lambda i: (sizes[i], i), reverse=True)
    more = heads - len(meant)
    for index in order:
        size = max(0, sizes[index] + more)
        more -= size - sizes[index]
        entries[index][COUNT] = size
    return [entry for entry in entries if entry.get(COUNT) != 0]


def _as_list(entries: Any) -> Sequence[Mapping[str, Any]]:
    return entries if isinstance(entries, list) else [entries]


def with_tactics(pairs: Iterable[str]) -> dict[str, str]:
    """Changes from `Crew=cautious`, or from `cautious` for everyone."""
    return {f"{who or 'all'}.tactic": name for who, _, name in (pair.rpartition("=") for pair in pairs)}

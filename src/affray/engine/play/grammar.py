"""An action as one typed line, and back."""

import re
from typing import Any

from affray.engine.actions import Action, Verb
from affray.engine.combatant import Combatant
from affray.engine.hooks import EngineFight
from affray.engine.play.mentions import exact_person, person, several, whole_name
from affray.errors import Ambiguous, Illegal, Malformed, Mistake
from affray.ground.geometry import spell
from affray.ground.line import read_metres
from affray.names import counted, fold, lookup, plain_minus, printable, unknown

_FILLER = {"at", "to", "on", "and", "with", "the", "from", "toward", "towards"}
_PARTS = {
    "weapons": "weapon",
    "numbers": "count or split",
    "metres": "distance",
    "squares": "square",
    "beside": "neighbors",
    "dm": "DM",
    "note": "note",
}


def read_action(fight: EngineFight, actor: Combatant, line: str) -> Action:
    head, _, note = printable(line).partition(":")
    people = [c for c in fight.roster() if c.id != actor.id and not (c.hidden and actor.role == "pc")]
    verb, tokens = _verb(fight, head.split(), people)
    if verb.on_self:
        people.append(actor)
    if verb.takes == ("note",) and not verb.targets[1]:
        return Action(verb.name, note=": ".join(filter(None, (" ".join(tokens), note.strip()))))
    squares = fight.ground.mapped and "squares" in verb.takes
    if squares:
        tokens = re.sub(r"[(\[]\s*(\d+)\s*[,; ]\s*(\d+)\s*[)\]]", r" \1,\2 ", " ".join(tokens)).split()
    tokens = re.sub(r"(?<!\d),|,(?!\d)", " ", plain_minus(" ".join(tokens))).split()
    parts = _parts(verb, tokens, people, fight.rules.weapon_names(actor), squares)
    parts["note"] = note.strip()
    if parts["numbers"] and "squares" in verb.takes and not fight.ground.mapped and not verb.attack:
        raise Illegal(f"This fight has no map, and {verb.name} takes no square, count or split.")
    for part, called in _PARTS.items():
        if parts[part] not in ((), None, 0, "") and part not in verb.takes:
            raise Malformed(f"{verb.name} takes no {called}.")
    for chooses, among in verb.words.items():
        if len(set(parts["words"]) & set(among)) > 1:
            raise Malformed(f"Give one {chooses}: {' or '.join(among)}.")
    if len(parts["targets"]) > verb.targets[1]:
        raise Illegal(f"{verb.name} takes {counted(verb.targets[1], 'target') if verb.targets[1] else 'no target'}.")
    if verb.area and parts["squares"]:
        return Action(verb.name, **parts)
    if verb.targets[0] and not parts["targets"]:
        parts["targets"] = fight.rules.usual_targets(fight, actor, verb)
    if len(parts["targets"]) < verb.targets[0]:
        raise Illegal(f"Name {counted(verb.targets[0], 'target')}.")
    return Action(verb.name, **parts)


def _verb(fight: EngineFight, tokens: list[str], people: list[Combatant]) -> tuple[Verb, list[str]]:
    verbs = {name: verb for verb in fight.rules.verbs.values() for name in (verb.name, *verb.aliases)}
    if not tokens:
        raise Malformed("Name an action.")
    if found := whole_name(tokens, verbs):
        return verbs[found[0]], tokens[found[1] :]
    if reason := fight.rules.lacks.get(fold(tokens[0])):
        raise Illegal(reason)
    if not exact_person(tokens, people):
        try:
            verb = lookup(tokens[0], verbs, "action", prefix=True)
        except Malformed:
            if not person(tokens, people):
                raise
        else:
            if named := person(tokens, people):
                raise Ambiguous(f'"{tokens[0]}" could be {verb.name} or {named[0].name}.')
            return verb, tokens[1:]
    return verbs[fight.rules.usual_attack], tokens


def _parts(
    verb: Verb, tokens: list[str], people: list[Combatant], weapons: dict[str, str], squares: bool
) -> dict[str, Any]:
    parts: dict[str, Any] = dict.fromkeys(("targets", "words", "weapons", "numbers", "squares", "beside"), ())
    parts |= {"metres": None, "dm": 0}
    words = [word for among in verb.words.values() for word in among]
    naming = "targets"
    while tokens:
        token, length = tokens[0].lower(), 1
        if named := exact_person(tokens, people):
            parts[naming] += (named[0].id,)
            length = named[1]
        elif squares and (square := _square(tokens)):
            parts["squares"] += (square[0],)
            length = square[1]
        elif re.fullmatch(r"[+-]\d{1,3}", token):
            parts["dm"] += int(token)
        elif re.fullmatch(r"x\d{1,3}|\d{1,3}([/,]\d{1,3})+", token) and tokens[1:2] != ["m"]:
            parts["numbers"] += tuple(map(int, re.split("[/,]", token.lstrip("x"))))
        elif re.fullmatch(r"\d[\d.,]*m", token) or (token[0].isdigit() and tokens[1:2] == ["m"]):
            parts["metres"], length = read_metres(token), 1 if token.endswith("m") else 2
        elif (found := whole_name(tokens, words)) and found[1] >= (whole_name(tokens, weapons) or found)[1]:
            parts["words"] += (found[0],)  # unless it only begins a weapon's name, as in Smoke Grenade
            length = found[1]
        elif found := whole_name(tokens, weapons):
            parts["weapons"] += (weapons[found[0]],)
            length = found[1]
        elif token in verb.withheld:
            raise Illegal(verb.withheld[token])
        elif token == "beside":
            naming = "beside"
        elif token in _FILLER:
            pass
        elif named := person(tokens, people):
            parts[naming] += (named[0].id,)
            length = named[1]
        elif verb.targets[1] > 1 and (crowd := several(tokens, people)):
            parts[naming] += tuple(c.id for c in crowd[0])
            length = crowd[1]
        else:
            raise _not_understood(verb, tokens[0], [*(c.name for c in people), *words, *weapons])
        tokens = tokens[length:]
    return parts


def _square(tokens: list[str]) -> tuple[tuple[int, int], int] | None:
    """`5,3` or `5 3`, and how many tokens it takes."""
    for length in (1, 2):
        match = re.fullmatch(r"(-?\d{1,4})[, ](-?\d{1,4})", " ".join(tokens[:length]))
        if match and tokens[length : length + 1] != ["m"]:
            return (int(match[1]), int(match[2])), length
    return None


def _not_understood(verb: Verb, token: str, known: list[str]) -> Mistake:
    if token.isdecimal():
        return Malformed(f"What is {token}? Write {token}m for a distance, x{token} for a count, or +{token} for a DM.")
    mistake = unknown(token, known, "name or word")
    return Malformed(f"{mistake} A note goes after a colon.") if "note" in verb.takes else mistake


def spell_action(fight: EngineFight, action: Action) -> str:
    parts = [action.name, ", ".join(map(fight.name, action.targets)), *action.words, *action.weapons]
    if action.numbers:
        parts.append(("x" if len(action.numbers) == 1 else "") + "/".join(map(str, action.numbers)))
    if action.metres is not None:
        parts.append(f"{action.metres:g}m")
    parts += map(spell, action.squares)
    if action.dm:
        parts.append(f"{action.dm:+}")
    if action.beside:
        parts += ["beside", ", ".join(map(fight.name, action.beside))]
    return " ".join(filter(None, parts)) + (f": {action.note}" if action.note else "")

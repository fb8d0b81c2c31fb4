"""Finding combatants in a typed line, where a name may be several words or a few letters."""

import re
from collections.abc import Callable, Iterable, Sequence

from affray.engine.characters.roster import groups, stem
from affray.engine.combatant import Combatant
from affray.engine.hooks import EngineFight
from affray.errors import Ambiguous, Malformed
from affray.names import fold, listed, unknown

_LONGEST_NAME = 12  # words


def whole_name(tokens: Sequence[str], names: Iterable[str]) -> tuple[str, int] | None:
    """The longest of `names` that the tokens begin with, and how many tokens it takes."""
    folded = {fold(name): name for name in names}
    for length in range(min(len(tokens), _LONGEST_NAME), 0, -1):
        # "Thug +1" is a name and a DM, and "Thug 5/4" a name and a split.
        if re.fullmatch(r"[+-]\d+|\d+([/,]\d+)+|\W+", tokens[length - 1]):
            continue
        if (name := folded.get(fold("".join(tokens[:length])))) is not None:
            return name, length
    return None


def exact_person(tokens: Sequence[str], people: Sequence[Combatant]) -> tuple[Combatant, int] | None:
    """By whole name, or by `@id`, which programs use."""
    for c in people:
        if tokens and tokens[0] == f"@{c.id}":
            return c, 1
    found = whole_name(tokens, (c.name for c in people))
    return (next(c for c in people if c.name == found[0]), found[1]) if found else None


def person(tokens: Sequence[str], people: Sequence[Combatant]) -> tuple[Combatant, int] | None:
    """By whole name, else by the start of any of its words: `marq`, `t2` or `th 2` for Thug 2."""
    if found := exact_person(tokens, people):
        return found
    for length in (2, 1):
        if len(tokens) < length or (length == 2 and not tokens[1].isdecimal()):
            continue
        match = re.fullmatch(r"(\D+)(\d*)", fold("".join(tokens[:length])))
        fitting = [c for c in people if match and _fits(c.name, match[1], match[2])]
        if len(fitting) > 1:
            raise Ambiguous(f'"{" ".join(tokens[:length])}" could be {listed((c.name for c in fitting), "or")}.')
        if fitting:
            return fitting[0], length
    return None


def several(tokens: Sequence[str], people: Sequence[Combatant]) -> tuple[list[Combatant], int] | None:
    """Those still standing of a side, a group or a kind: `Thugs`."""
    crowds: dict[str, list[Combatant]] = {}
    for c in people:
        if c.standing and not c.hidden:
            for word in {fold(word) for word in (c.side, c.group, f"{stem(c.name)}s") if word}:
                crowds.setdefault(word, []).append(c)
    found = whole_name(tokens, crowds)
    return (crowds[found[0]], found[1]) if found else None


def _fits(name: str, letters: str, number: str) -> bool:
    words = name.split()
    if number and words[-1] != number:
        return False
    return any(fold("".join(words[start:])).startswith(letters) for start in range(len(words)))


def leading_people(
    fight: EngineFight,
    text: str,
    stop: Callable[[str], bool],
    *,
    optional: bool = False,
    then: str = "",
    or_else: Sequence[str] = (),
) -> tuple[tuple[str, ...], str]:
    """The combatants, sides and groups that `text` starts with, up to a word that `stop` knows, and the rest.

    `then` says what may follow them, for when a word there is not known, and `or_else` lists what it may have meant.
    """
    roster, crowds = fight.roster(), groups(fight)
    tokens = text.split()
    ids: list[str] = []
    while tokens and not (ids and stop(tokens[0])):
        exact, group = exact_person(tokens, roster), whole_name(tokens, crowds)
        if group and not (exact and exact[1] >= group[1]):
            ids, tokens = [*ids, *crowds[group[0]]], tokens[group[1] :]
        elif not exact and stop(tokens[0]):
            break
        elif found := exact or person(tokens, roster):
            ids, tokens = [*ids, found[0].id], tokens[found[1] :]
        elif ids and tokens[0] in ("and", ","):
            tokens = tokens[1:]
        else:
            mistake = unknown(tokens[0], [*(c.name for c in roster), *crowds, *or_else], "name or word")
            raise Malformed(f"{mistake} {then}") if ids and then else mistake
    if not ids and not optional:
        raise Malformed("Say who: a name, a side, pcs, npcs or all.")
    return tuple(dict.fromkeys(ids)), " ".join(tokens)


def only_people(fight: EngineFight, text: str) -> tuple[str, ...]:
    """The combatants in a text that names nothing else."""
    return leading_people(fight, text, lambda word: False)[0]

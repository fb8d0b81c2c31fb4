"""Finding combatants in a typed line, where a name may be several words or a few letters."""

import re
from collections.abc import Iterable, Sequence

from affray.engine.combatant import Combatant
from affray.engine.roster import stem
from affray.errors import Ambiguous
from affray.names import fold, listed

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

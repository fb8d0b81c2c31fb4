"""Matching the names that people type."""

import difflib
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from affray.errors import Ambiguous, Malformed

T = TypeVar("T")

_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
_REORDERING = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_MINUS = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """Drop case, accents, spaces and punctuation, so that `Auto-Pistol` is `autopistol`."""
    return "".join(c for c in unicodedata.normalize("NFKD", name).casefold() if c.isalnum())


def printable(text: str) -> str:
    """One line, with nothing in it that a terminal would obey."""
    kept = (" " if unicodedata.category(c) in _UNPRINTABLE or c in _REORDERING else c for c in text)
    return " ".join("".join(kept).split())


def plain_minus(text: str) -> str:
    """Word processors turn a minus into a dash."""
    return text.translate(_MINUS)


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def percent(chance: float) -> str:
    """Only what is certain reads as 0% or 100%."""
    if not 1e-12 < chance < 1 - 1e-12:
        return f"{abs(chance):.0%}"
    return "<0.1%" if chance < 0.0005 else ">99.9%" if chance >= 0.9995 else f"{chance:.1%}"


def unknown(text: str, known: Iterable[str], what: str) -> Malformed:
    names = {fold(name): name for name in known}
    said = f'unknown {what} "{printable(text)[:60]}".'
    few = len(names) <= 8
    if near := difflib.get_close_matches(fold(text)[:60], names, n=1, cutoff=0.6 if few else 0.4):
        return Malformed(f'{said} Did you mean "{names[near[0]]}"?')
    return Malformed(f"{said} Use {listed(names.values(), 'or')}." if 0 < len(names) <= 25 else said)


def lookup(text: str, known: Mapping[str, T], what: str, *, prefix: bool = False) -> T:
    """Find a name. With `prefix`, its first letters will do, and a whole name always wins."""
    wanted = fold(text)
    for name, found in known.items():
        if fold(name) == wanted:
            return found
    begun = [name for name in known if prefix and wanted and fold(name).startswith(wanted)]
    if not begun:
        raise unknown(text, known, what)
    if any(known[name] != known[begun[0]] for name in begun):
        raise Ambiguous(f'"{text}" could be {listed(begun, "or")}.')
    return known[begun[0]]


def one_of(text: str, known: Iterable[str], what: str, *, prefix: bool = False) -> str:
    return lookup(text, {name: name for name in known}, what, prefix=prefix)

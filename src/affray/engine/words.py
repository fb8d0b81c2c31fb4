"""Sentences kept as data until they are shown.

`("{@} reloads the {}.", who, gun)` is a template and its parts. `{@}` takes a combatant's id,
so that a view can tell whom a sentence betrays, and `{}` takes text, a number or more words.
Users' text is always a part, never a template.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from affray.values import Value

Words = tuple[Any, ...]

_GAP = re.compile(r"\{@?\}")


class Private(Value, frozen=True):
    """A part that tells of someone's stats or armor. If they are an NPC, the players read `public` in its place."""

    who: str
    words: Words
    public: Words = ()


def spoken(words: Words, name: Callable[[str], str]) -> str:
    if not words:
        return ""
    parts = iter(words[1:])

    def fill(gap: re.Match[str]) -> str:
        part = next(parts)
        if gap[0] == "{@}":
            return name(part)
        if isinstance(part, Private):
            part = part.words
        return spoken(part, name) if isinstance(part, tuple) else str(part)

    return _GAP.sub(fill, words[0])


def mentioned(words: Words) -> Iterator[str]:
    if words:
        for gap, part in zip(_GAP.findall(words[0]), words[1:], strict=True):
            if gap == "{@}":
                yield part
            elif isinstance(part, tuple):
                yield from mentioned(part)
            elif isinstance(part, Private):
                yield from mentioned(part.words)


def contains(words: Words, part: Words) -> bool:
    return words == part or any(isinstance(inner, tuple) and contains(inner, part) for inner in words[1:])


def private(who: str, words: Words, public: Words = ()) -> Words:
    return ("{}", Private(who, words, public))


def redacted(words: Words, known: Callable[[str], bool]) -> Words:
    """Without the private parts about those who are not `known`."""

    def redact(part: Any) -> Any:
        if isinstance(part, Private):
            part = part.words if known(part.who) else part.public
        return redacted(part, known) if isinstance(part, tuple) else part

    return tuple(map(redact, words))


def with_ids(words: Words, other: Callable[[str], str]) -> Words:
    """With another id for everyone whom they name, outside their private parts."""
    if not words:
        return words
    parts = zip(_GAP.findall(words[0]), words[1:], strict=True)
    changed = (other(p) if gap == "{@}" else with_ids(p, other) if isinstance(p, tuple) else p for gap, p in parts)
    return (words[0], *changed)


def joined(parts: Iterable[Words], between: str = ", ") -> Words:
    said = tuple(parts)
    return (between.join(["{}"] * len(said)), *said)


def everyone(ids: Iterable[str]) -> Words:
    return joined(("{@}", who) for who in ids)

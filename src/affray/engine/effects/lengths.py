"""How long an effect lasts, as people write it."""

import re
from collections.abc import Callable
from math import ceil

from affray.engine import fields as read
from affray.engine.effects.rule import TURN_END, TURN_START, UNTIL_REMOVED, Length
from affray.errors import Illegal, Malformed
from affray.names import counted, fold, lookup

_LONGEST_DAYS = 3650
_SECONDS = {"seconds": 1, "secs": 1, "minutes": 60, "mins": 60, "hours": 3600, "days": 86_400, "weeks": 604_800}
_SPAN = re.compile(r"(?:for )?(\d{1,6}(?:\.\d{1,2})?) ?([a-z]*)")
_TURN = re.compile(
    r"(?:until )?(?:the )?(?:(?P<edge>start|end) of )?(?:the )?(?:(?P<whose>.+?)(?:['\u2019]s?)? )??"
    r"(?:next )?turn(?: (?P<verb>start|end)s)?"
)


def read_length(raw: object, rounds_a_minute: int, person: Callable[[str], str]) -> Length:
    """`3`, `10 minutes`, `until the end of their next turn`. `person` reads any other name for whose turn it is."""
    text = read.text(raw).lower()
    if fold(text) in ("untilremoved", "removed"):
        return UNTIL_REMOVED
    if (turn := _TURN.fullmatch(text)) and not (whose := turn["whose"] or "").isdecimal():
        edge = TURN_END if TURN_END in (turn["edge"], turn["verb"]) else TURN_START
        return Length(0, edge, "" if whose in ("", "their", "his", "her", "its") else person(whose))
    if not (span := _SPAN.fullmatch(text)) or span[2].startswith("turn"):
        raise Malformed("give how long it lasts: 3 rounds, 10 minutes, or until the end of their next turn.")
    seconds = lookup(span[2] or "rounds", {"rounds": 0, **_SECONDS}, "unit", prefix=True)
    rounds = ceil(float(span[1]) * (seconds * rounds_a_minute / 60 if seconds else 1))
    if not 1 <= rounds <= _LONGEST_DAYS * 24 * 60 * rounds_a_minute:
        raise Illegal(f"an effect lasts from 1 round to {_LONGEST_DAYS:,} days, or until it is removed.")
    return Length(rounds)


def spell_rounds(rounds: int, rounds_a_minute: int) -> str:
    """In the largest unit of which there are several, to the nearest."""
    for unit, minutes in (("day", 24 * 60), ("hour", 60), ("minute", 1)):
        if rounds >= 3 * minutes * rounds_a_minute:
            return counted(round(rounds / (minutes * rounds_a_minute)), unit)
    return counted(rounds, "round")

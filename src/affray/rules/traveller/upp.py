"""Characteristics in extended hex."""

import re

from affray.engine import fields as read
from affray.errors import Malformed

DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
STR, DEX, END, INT, EDU, SOC = range(6)
NAMES = ("STR", "DEX", "END", "INT", "EDU", "SOC")
PHYSICAL = (STR, DEX, END)

Stats = tuple[int, ...]


def spell(stats: Stats) -> str:
    return "".join(DIGITS[stat] for stat in stats)


def in_numbers(stats: Stats) -> str:
    """As players say them: "STR 8, DEX 10, END 9"."""
    return ", ".join(f"{name} {score}" for name, score in zip(NAMES, stats, strict=False))


def read_stats(raw: object, length: int, example: str) -> Stats:
    written = read.text(raw).upper().replace(" ", "")
    if not re.fullmatch(f"[{DIGITS}]{{{length}}}", written):
        raise Malformed(
            f'expected {length} characters like "{example}" (0-9, then A-Z without I and O), not "{written}".'
        )
    return tuple(DIGITS.index(digit) for digit in written)


def read_upp(raw: object) -> Stats:
    upp = read_stats(re.sub(r"-\w$", "", read.text(raw)), 6, "7A8965")  # a suffix is psionic strength
    if 0 in upp[:3]:
        raise Malformed("STR, DEX and END are at least 1. Wounds go in `current`.")
    return upp

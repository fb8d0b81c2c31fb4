"""Dice as players write them: `2D`, `3d6-8`, `2D+1 8+`."""

import re

from affray.errors import Illegal, Malformed
from affray.names import plain_minus
from affray.values import Value

MOST_DICE = 200

_TERM = r"(?:\d{0,6}d\d{0,4}|\d{1,6}(?:\s*dm)?)"
_ROLL = re.compile(
    rf"\s*(?P<sum>{_TERM}(?:\s*[+-]\s*{_TERM})*)(?:\s+(?:for\s+)?(?P<need>\d{{1,6}})(?P<way>[+-]))?(?:\s+|$)",
    re.IGNORECASE,
)


class Roll(Value, frozen=True):
    count: int
    plus: int = 0
    sides: int = 6
    need: int | None = None
    under: bool = False

    def succeeds(self, total: int) -> bool:
        return self.need is None or (total <= self.need if self.under else total >= self.need)

    def verdict(self, pips: int) -> str:
        """What follows the faces when the throw is shown."""
        total = pips + self.plus
        working = f"{self.plus:+} = {total}" if self.plus else f"= {total}"
        return working if self.need is None else f"{working}, {'success' if self.succeeds(total) else 'failure'}"

    def __str__(self) -> str:
        if not self.count:
            return str(self.plus)
        text = f"{self.count}D{'' if self.sides == 6 else self.sides}{f'{self.plus:+}' if self.plus else ''}"
        return text if self.need is None else f"{text} for {self.need}{'-' if self.under else '+'}"


def leading_roll(text: str) -> tuple[Roll, str]:
    """Read the dice that `text` starts with, and return what follows them too."""
    match = _ROLL.match(plain_minus(text))
    if not match or re.match(r"[+-]", rest := text[match.end() :]):
        raise Malformed(f'"{text[:40]}" is not dice. Write them like 2D, 3D-8, 4d6+13 or 2D+1 8+.')
    count = plus = 0
    sides = set()
    for sign, number, die, faces in re.findall(r"([+-]?)(\d*)(dm|d)?(\d*)", "".join(match["sum"].lower().split())):
        if die == "d":
            count += int(sign + (number or "1"))
            sides.add(int(faces or 6))
        elif number:
            plus += int(sign + number)
    if len(sides) > 1 or min(sides, default=6) < 2:
        raise Malformed("Throw one kind of die at a time, with two sides or more.")
    if sides and not 1 <= count <= MOST_DICE:
        raise Illegal(f"Throw from 1 to {MOST_DICE} dice.")
    need = int(match["need"]) if match["need"] else None
    return Roll(count, plus, min(sides, default=6), need, match["way"] == "-"), rest


def read_roll(text: str) -> Roll:
    roll, rest = leading_roll(text)
    if rest:
        raise Malformed(f'"{rest[:40]}" is not part of a throw. A target number is written 8+ or 8-.')
    return roll

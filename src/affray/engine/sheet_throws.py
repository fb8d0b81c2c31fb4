"""A throw that is written by the names on a character's sheet: `Medical+EDU -1 8+`."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from affray.dice.notation import MOST_DICE, Roll
from affray.engine.checks import AnyScene, Check
from affray.engine.combatant import Combatant
from affray.errors import Ambiguous, Illegal, Malformed
from affray.names import fold, plain_minus

MOST_NAMES = 3

_WORD = r"(?:[^\W\d]|\((?=[^\W\d]))(?:[^\s+:;(-]|-(?=[^\W\d]))*"
_NAME = re.compile(rf"\s*\+?\s*({_WORD}(?:\s+{_WORD})*)")
_DM = re.compile(r"\s*([+-])\s*(\d{1,2})(?![\dDd])")
_DICE = re.compile(r"(?i)\s+(\d{1,3})d6?(?=[\s+-]|$)")
_NEED = re.compile(r"\s*\(\s*(\d{1,3})\s*\)|\s+(?:for\s+)?(\d{1,3})([+-])(?=\s|$)")


class SheetCheck(Check, frozen=True):
    """It becomes dice once the thrower is known. `roll` has only what was written: any dice, DM and target."""

    names: tuple[str, ...] = ()
    contested: bool = False  # someone throws against it

    def for_person(self, c: Combatant) -> Check:
        """The game's own check, with their figures as they are now."""
        raise NotImplementedError

    def thrown_by(self, fight: AnyScene, who: str) -> Check:
        if not who:
            raise Malformed(f"Say whose {self.names[0]} it is.")
        return self.for_person(fight[who]).thrown_by(fight, who)

    def in_contest(self) -> Check:
        return replace(self, contested=True)

    def basis_of(self, figures: Mapping[str, int]) -> str:
        """`Medical 2 + EDU 1`, with the written DM."""
        written = f", DM {self.roll.plus:+}" if self.roll.plus else ""
        return " + ".join(f"{name} {figure}" for name, figure in figures.items()) + written


def begins_with_name(text: str) -> bool:
    return bool(re.match(r"(?i)\s*(?!d\d*(?:[\s+-]|k[hl]|$))[^\W\d]", text))


def leading_names(text: str) -> tuple[tuple[str, ...], Roll, str]:
    """Names joined by `+`, then any dice, DMs and target, and the rest of the text. `(3)` is the same as `3+`."""
    text, names, roll = plain_minus(text), list[str](), Roll(0)
    while text:
        if (not names or text.lstrip().startswith("+")) and (match := _NAME.match(text)):
            names.append(re.sub(r"(?i)\s+for$", "", match[1]))
        elif match := _DM.match(text):
            roll = replace(roll, plus=roll.plus + int(match[1] + match[2]))
        elif not roll.count and (match := _DICE.match(text)):
            roll = replace(roll, count=int(match[1]))
            if not 1 <= roll.count <= MOST_DICE:
                raise Illegal(f"Throw from 1 to {MOST_DICE} dice.")
        elif roll.need is None and (match := _NEED.match(text)):
            roll = replace(roll, need=int(match[1] or match[2]), under=match[3] == "-")
        else:
            break
        text = text[match.end() :]
    if not 1 <= len(names) <= MOST_NAMES:
        raise Malformed(f"Name from 1 to {MOST_NAMES} stats and skills, joined by +.")
    if len(set(map(fold, names))) < len(names):
        raise Ambiguous("A stat or skill counts once. To add more, write a DM such as +2.")
    return tuple(names), roll, text.strip()

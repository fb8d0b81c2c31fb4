"""Avoid Incoming and Hit the Dirt, as a choice."""

from collections.abc import Iterator, Sequence

from affray.engine.effects.facts import forbidding
from affray.engine.effects.rule import MOVING
from affray.engine.forms import caption
from affray.engine.questions import Choice
from affray.engine.words import Words
from affray.errors import Illegal
from affray.names import listed, lookup
from affray.rules.sr6.characters.runner import Runner, ShadowFight
from affray.rules.sr6.defense import DIRT, can_dodge
from affray.rules.sr6.edge import NONE
from affray.rules.sr6.rounds import MINOR, price

AVOID, AVOID_SHORT, AVOID_BACK = "avoid", "avoid 2m", "avoid back"
UPRIGHT = 2  # the metres that they can go and stay on their feet
_WAYS = {
    DIRT: ("Hit the Dirt", "-2 DV, and prone"),
    AVOID: ("Avoid Incoming", "1 m a hit away from it, and prone past 2 m"),
    AVOID_SHORT: ("Avoid, staying up", "2 m at most"),
    AVOID_BACK: ("Avoid, away from the thrower", "1 m a hit, and prone past 2 m"),
    NONE: ("Stay put", ""),
}


class ClearChoice(Choice[str]):
    """One Minor for each blast, before its scatter (sr6-beyond-guns.md, "Getting out of a blast")."""

    kind = "defense"

    def __init__(self, fight: ShadowFight, c: Runner, grenade: str, threat: str, harmful: bool, dice: int) -> None:
        """`threat` is what their ring deals, and `dice` their pool to avoid it."""
        self.who, self._fight, self._c = c.id, fight, c
        self._grenade, self._threat, self._harmful, self._dice = grenade, threat, harmful, dice

    @property
    def hint(self) -> str:  # type: ignore[override]
        return listed([f"{way} ({_WAYS[way][1]})" if way != NONE else way for way in self.options()], "or")

    def prompt(self) -> Words:
        return ("{@} is in the way of a {}, for {}", self.who, self._grenade, self._threat)

    def _refusal(self, way: str) -> str:
        fight, c = self._fight, self._c
        if way == NONE:
            return ""
        if not can_dodge(fight, c) or not price(c, MINOR):
            return f"{c.name} cannot react."
        if way == DIRT:
            return "" if self._harmful else "Lying down is no help against that."
        if c.moved or c.ran or forbidding(fight, c, MOVING):
            return f"{c.name} can move no more this round."
        return "" if self._dice > 0 else f"{c.name} has no dice to avoid it with."

    def options(self) -> Iterator[str]:
        return (way for way in _WAYS if not self._refusal(way))

    def default(self) -> str:
        return self.fixed(DIRT) if self._c.minors else NONE

    def declined(self) -> str:
        return NONE

    def fixed(self, defense: str) -> str:
        """For one of the odds' defenses, of which only Hit the Dirt is any use."""
        return DIRT if defense == DIRT and not self._refusal(DIRT) else NONE

    def read(self, text: str) -> str:
        known = {way: way for way in _WAYS} | {label: way for way, (label, _) in _WAYS.items()}
        if reason := self._refusal(way := lookup(text, known, "way to get clear", prefix=True)):
            raise Illegal(reason)
        return way

    def spell(self, option: str) -> str:
        return option

    def explain(self, option: str) -> str:
        return "" if option == NONE else f"{MINOR}: {_WAYS[option][1]}"

    def completions(self) -> Sequence[str]:
        return list(self.options())


@caption.register
def _caption(choice: ClearChoice, option: str) -> tuple[str, str]:
    return _WAYS[option][0], choice.explain(option) or "no action"

"""Called shots, punches and kicks: how the location of a hit is thrown."""

from functools import cache
from typing import Any

from msgspec.structs import replace

from affray.dice.readings import Dice, Faces
from affray.engine.actions import Verb
from affray.engine.modifiers import Modifier
from affray.engine.options import Option, choice_option, switch_option
from affray.engine.questions import Throw
from affray.engine.ruleset import RuleSet
from affray.engine.words import Words
from affray.errors import Illegal
from affray.rules.traveller.gear.body_chart import BodyChart, Location
from affray.rules.traveller.sheet import Sheet
from affray.rules.traveller.tasks import DIFFICULTY, capped, characteristic_dm, succeeds
from affray.rules.traveller.upp import DEX, END, INT
from affray.values import Value

CALLS = ("high", "low", "left", "right")
CALLED_SHOT = Modifier("called shot", -2)
_CALLS_ARE_OFF = "Called shots are off. The option called-shots turns them on."

CALLED_SHOTS = choice_option(
    "called-shots",
    {"shift": "shift", "straight": "straight", "off": None},
    "Allow calling high, low, left or right, and how a call bends the die",
)
PUNCHES_HIGH = switch_option("punches-high", "on", "An unarmed blow at a standing person lands high")
GENERAL_ATTACK = choice_option(
    "general-attack-difficulty", DIFFICULTY, "The task for a brawler who wants to strike anywhere"
).by_default("routine")

_NEEDS: dict[str, tuple[Option[Any], str]] = {
    "call": (CALLED_SHOTS, _CALLS_ARE_OFF),
    "blow": (PUNCHES_HIGH, "A blow needs no general attack: with the option punches-high off, it lands anywhere."),
}

# What each face of the aspect die (high, low) or the offset die (left, right) becomes.
_BECOMES = {
    "shift": {
        "high": (4, 5, 6, 4, 5, 6),
        "low": (1, 2, 3, 1, 2, 3),
        "left": (1, 2, 3, 1, 2, 3),
        "right": (4, 5, 6, 4, 5, 6),
    },
    "straight": {
        "high": (4, 4, 5, 5, 6, 6),
        "low": (1, 1, 2, 2, 3, 3),
        "left": (1, 1, 2, 2, 3, 3),
        "right": (6, 6, 5, 5, 4, 4),
    },
}


def as_allowed(verb: Verb, rules: RuleSet[Any]) -> Verb:
    """The verb without the calls and blows whose options are off."""
    off = {
        chooses: why for chooses, (option, why) in _NEEDS.items() if chooses in verb.words and not rules.option(option)
    }
    return replace(
        verb,
        words={chooses: among for chooses, among in verb.words.items() if chooses not in off},
        withheld={word: why for chooses, why in off.items() for word in verb.words[chooses]},
    )


class Aim(Value, frozen=True):
    """A change to the location dice, and any task that decides it (called-shots.md, "Called shots")."""

    call: str = ""
    method: str = "shift"
    task: str = ""
    dm: int = 0
    need: int = 0
    on_success: bool = True  # a general attack lands high when its task fails

    @property
    def called(self) -> str:
        """The call in words, if the attacker made one. A punch lands high uncalled."""
        return f"called {self.call}" if self.task and self.on_success else ""

    def locate(self, chart: BodyChart, faces: Faces) -> tuple[bool, Location]:
        """Whether the task succeeded, and where the hit lands."""
        *task, aspect, offset = faces
        made = not task or succeeds(sum(task), self.dm, self.need)
        if self.call and made == self.on_success:
            becomes = _BECOMES[self.method][self.call]
            if self.call in ("high", "low"):
                aspect = becomes[aspect - 1]
            else:
                offset = becomes[offset - 1]
        return made, chart.at(aspect, offset)

    def throw(self, who: str, chart: BodyChart, hit: Words) -> Throw[tuple[bool, Location]]:
        dice = _dice(self, chart)
        if not self.task:
            needs = ("height, then left to right",)
            return Throw(who, dice, "location", ("the location of {}", hit), _tell, needs, routine=True)
        task = f"2D{capped(self.dm):+} for {self.need}+"

        def tell(result: tuple[bool, Location]) -> Words:
            return ("the task ({}) {}: {}", task, "succeeds" if result[0] else "fails", result[1].name)

        why = ("the {} and location of {}", self.task, hit)
        return Throw(who, dice, "location", why, tell, ("{}, then height, then left to right", task))


ANYWHERE = Aim()


@cache
def _dice(aim: Aim, chart: BodyChart) -> Dice[tuple[bool, Location]]:
    colors = ("task", "task", "aspect", "offset") if aim.task else ("aspect", "offset")
    return Dice(len(colors), lambda faces: aim.locate(chart, faces), colors)


def zone_hit(result: tuple[bool, Location]) -> str:
    """All that armor and wounds go by."""
    return result[1].zone


def _tell(result: tuple[bool, Location]) -> Words:
    return ("{}", result[1].name)


def called(call: str, rules: RuleSet[Any], firer: Sheet, skill: int) -> Aim:
    if not (method := rules.option(CALLED_SHOTS)):
        raise Illegal(_CALLS_ARE_OFF)
    # Ruling: the task uses unwounded scores.
    dm = characteristic_dm(firer.upp[INT] + firer.upp[END]) + skill
    return Aim(call, method, "called-shot task", dm, DIFFICULTY["difficult"])


def unarmed(rules: RuleSet[Any], brawler: Sheet, *, upright: bool, general: bool) -> Aim:
    """A punch, a kick at a target that is not upright, or a general attack (called-shots.md, "Punches and kicks")."""
    if not rules.option(PUNCHES_HIGH) or not upright:
        if general:
            raise Illegal("This blow lands anywhere as it is, so it needs no general attack.")
        return ANYWHERE
    method = rules.option(CALLED_SHOTS) or "shift"
    if not general:
        return Aim("high", method)
    # Ruling: the task is on Brawling and a fifth of DEX, and failure makes the blow a punch.
    dm = (brawler.level("Brawling") or 0) + characteristic_dm(brawler.upp[DEX])
    return Aim("high", method, "general-attack task", dm, rules.option(GENERAL_ATTACK), on_success=False)

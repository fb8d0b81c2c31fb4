"""An attack as a command or a page names it, and the same with something changed: `weapon=Rifle`, `dm=-2`."""

from collections.abc import Callable
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from affray.analysis.changes import SKILL, Changes, change, subject
from affray.analysis.matchup import Matchup
from affray.analysis.odds import BUDGET, Odds
from affray.engine import fields as read
from affray.engine.characters.holding import hold
from affray.engine.ruleset import AnyFight
from affray.errors import within
from affray.names import fold

WEAPON, ARMOR, DM = "weapon", "armor", "dm"
MOST_DM = 99
_OF_THE_ATTACK = ("range", "action", "mode", "call", "edge", "defense")
_SPELLINGS = {"weapons": WEAPON, "armour": ARMOR, "defence": "defense"}

FightFor = Callable[[Changes], AnyFight]  # the fight, with any change that `simulate` takes


class ChosenAttack(Struct, frozen=True):
    """The fields are `affray odds`' arguments and flags. What is left empty takes the game's usual."""

    attacker: str
    targets: tuple[str, ...] = ()
    range: str | None = None
    action: str = ""
    weapon: str = ""
    mode: str = ""
    call: str = ""
    split: tuple[int, ...] = ()
    edge: str = ""
    words: tuple[str, ...] = ()
    dm: Annotated[int, Meta(ge=-MOST_DM, le=MOST_DM)] = 0
    defense: str | None = None


class ReadyAttack:
    """A chosen attack in a changed fight. A bare `weapon` or `skill` is the attacker's, and `armor` the targets'."""

    def __init__(self, fight_for: FightFor, attack: ChosenAttack, changes: Changes) -> None:
        own: dict[str, Any] = {}
        skills, others = {}, {}
        for name, value in changes.items():
            key = _SPELLINGS.get(fold(name), fold(name))
            if key in (*_OF_THE_ATTACK, WEAPON, ARMOR, DM):
                own[key] = str(value)
            elif fold(subject(name)[1]) == SKILL:
                skills[name] = value
            else:
                others[name] = value
        weapon, armor = own.pop(WEAPON, None), own.pop(ARMOR, None)
        if DM in own:
            with within(DM):
                own[DM] = read.number(own[DM], -MOST_DM, MOST_DM)
        self._attack = attack = replace(attack, **own, weapon=attack.weapon if weapon is None else "")
        self.matchup = matchup = Matchup(fight_for(others), attack.attacker, *attack.targets, range=attack.range)
        if weapon is not None:
            hold(matchup.fight, matchup.attacker, weapon)
        if armor is not None:
            for target in matchup.targets or matchup.fight.enemies(matchup.attacker):
                change(matchup.fight, target.name, ARMOR, armor)
        # Last, since a skill is with whatever weapon they now have.
        for name, value in skills.items():
            with within(name):
                change(matchup.fight, subject(name)[0] or matchup.attacker.name, SKILL, value)

    def _keywords(self) -> dict[str, Any]:
        names = ("weapon", "mode", "call", "split", "edge", "words", "dm", "defense")
        return {name: getattr(self._attack, name) for name in names}

    @property
    def named(self) -> bool:
        """Whether it is one action, and not any that the attacker has."""
        return bool(self._attack.action)

    def odds(self, budget: float = BUDGET) -> Odds:
        return self.matchup.odds(self._attack.action, budget=budget, **self._keywords())

    def ranking(self, budget: float = BUDGET) -> list[Odds]:
        return self.matchup.ranking(budget=budget, **self._keywords())

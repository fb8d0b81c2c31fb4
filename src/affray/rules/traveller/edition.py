"""What the rule sets of all the Traveller editions have in common."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

from affray.engine.actions import Action
from affray.engine.checks import Check
from affray.engine.effects.rule import AGAINST
from affray.engine.effects.vocabulary import Vocabulary
from affray.engine.fight import Fight, Stages
from affray.engine.importing import Reader
from affray.engine.ruleset import RuleSet
from affray.engine.sheet_throws import begins_with_name
from affray.engine.tactics import Tactic
from affray.errors import Missing
from affray.rules.traveller import recovery
from affray.rules.traveller.character import SKILLS_IN_USE, Traveller
from affray.rules.traveller.close_work.handling import Handling
from affray.rules.traveller.close_work.holds import check_unhindered, holds_to_settle
from affray.rules.traveller.close_work.tactics import TRAVELLER_TACTICS
from affray.rules.traveller.gear.body_chart import ZONES
from affray.rules.traveller.grenades.charge import DIVIDE_LASER, Grenadier
from affray.rules.traveller.importing.skills import GENERAL_SKILLS
from affray.rules.traveller.sheet import SHORT_FORMS
from affray.rules.traveller.sheet_throws import IN_FULL, TravellerThrow, leading_throw, score_now
from affray.rules.traveller.upp import NAMES
from affray.rules.traveller.vocabulary import traveller_vocabulary

T = TypeVar("T", bound=Traveller)


class Edition(RuleSet[T]):
    usual_attack = "attack"
    rules_lack: ClassVar[tuple[str, ...]] = ()  # of what house rules can read and change in other games
    band_at: ClassVar[Callable[[float], int]]  # an index into `distances`, or one past their end
    handling: Handling[T]
    grenadier: Grenadier[T]
    tactics: Mapping[str, Tactic] = TRAVELLER_TACTICS
    usual_need = "8+"
    sheet_throw: ClassVar[type[TravellerThrow]] = TravellerThrow
    difficulties: ClassVar[Mapping[str, str]] = {}  # words that stand for a throw's dice or target

    def weapon_skills(self) -> Iterable[str]:
        """The skills that an imported character may fight with."""
        return (name for weapon in self.gear.weapons for name in (weapon.name, weapon.skill))

    def reader(self) -> Reader:
        from affray.rules.traveller.importing.reader import TravellerReader

        return TravellerReader(self, self.weapon_skills())

    def zones(self) -> tuple[str, ...]:
        """Where a hit can land."""
        return ZONES

    def declare_vocabulary(self) -> Vocabulary:
        words = traveller_vocabulary(self, self.weapon_skills(), self.zones(), self.rules_lack)
        return words.giving(AGAINST, **{DIVIDE_LASER: "what a laser's damage is divided by"})

    def complete(self, c: T) -> None:
        if c.body is None:
            raise Missing('it needs a upp, such as upp = "777777".', field="upp")

    def band(self, metres: float) -> str:
        return (*self.distances, "out of range")[type(self).band_at(metres)]

    def before_action(self, fight: Fight[T, Any]) -> Stages:
        return holds_to_settle(fight)

    def check_unhindered(self, fight: Fight[T, Any], actor: T, action: Action) -> None:
        check_unhindered(fight, actor, action)

    def leading_check(self, text: str) -> tuple[Check, str]:
        if not begins_with_name(text):
            return self.as_task(*super().leading_check(text))
        return leading_throw(
            self.sheet_throw, text, (*filter(None, self.weapon_skills()), *SKILLS_IN_USE), self.difficulties
        )

    def as_task(self, check: Check, rest: str) -> tuple[Check, str]:
        """Dice that the referee wrote, as the edition judges them."""
        return check, rest

    def sheet_names(self, people: Sequence[T]) -> Sequence[str]:
        own = (name for c in people for name, _ in c.sheet.skills)
        short = (form for forms in SHORT_FORMS.values() for form in forms)
        skills = (*own, *filter(None, self.weapon_skills()), *GENERAL_SKILLS, *SHORT_FORMS, *short)
        return tuple(dict.fromkeys((*NAMES, *IN_FULL, *skills)))

    def sheet_figures(self, c: T) -> Mapping[str, int]:
        stats = NAMES if c.sheet.upp else NAMES[:3]
        return {name: score_now(c, stat) for stat, name in enumerate(stats)} | dict(c.sheet.skills)

    def set_condition(self, c: T, condition: str) -> None:
        c.body, c.unconscious = c.body.with_condition(condition), None

    def rest(self, fight: Fight[T, Any], patient: T, minutes: int, medic: int) -> Stages:
        return (recovery.Recuperate(patient.id, minutes, medic, self.rounds_a_minute),)

    def outlook(self, fight: Fight[T, Any], c: T) -> str:
        return recovery.outlook(c, self.rounds_a_minute)

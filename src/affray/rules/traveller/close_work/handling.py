"""What close work asks of an edition: its own throws, and how it keeps weapons."""

from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from affray.dice.notation import Roll
from affray.engine.actions import Action, Plan, Preview
from affray.engine.checks import Check
from affray.engine.combatant import Body
from affray.engine.conditions import HURT
from affray.engine.fight import Fight, Stage, Stages
from affray.engine.modifiers import Modifier, Modifiers, net
from affray.engine.table import Table
from affray.rules.traveller.bands import CLOSE, REACH
from affray.rules.traveller.character import Traveller, TravellerFight
from affray.rules.traveller.gear.harms import SHOT
from affray.values import Value

T = TypeVar("T", bound=Traveller)

HANDS = "Hands"
PULLED, PULLING = "pulled", -2  # the word for a blow that is meant not to kill, and its DM unless it is blunt


class Arm(Struct, frozen=True):
    """A weapon, as close work sorts them."""

    name: str
    kinds: tuple[str, ...]  # its name in the tables, and that of any weapon that it is modeled on
    gun: bool = False
    pistol: bool = False
    blunt: bool = False
    can_kill: bool = True  # False for a gun that is empty, or whose rounds do not wound
    harm: str = SHOT
    damage: Roll = Roll(0)  # with no adjustment; nothing if it is empty
    skill: str = ""


class AttackCheck(Value, frozen=True):
    """An attack throw that decides only whether it succeeds."""

    check: Check
    modifiers: Modifiers
    overt: "AttackCheck | None" = None  # without what tells of the defender's skill

    def with_dm(self, modifier: Modifier) -> "AttackCheck":
        roll = self.check.roll
        if roll.under:
            roll = replace(roll, need=(roll.need or 0) + modifier.value)
        else:
            roll = replace(roll, plus=roll.plus + modifier.value)
        overt = self.overt and self.overt.with_dm(modifier)
        return AttackCheck(replace(self.check, roll=roll), (*self.modifiers, modifier), overt)

    def without_secrets(self) -> "AttackCheck":
        """As a player knows it, against an NPC."""
        whole = self.overt or self
        known = tuple([dm for dm in whole.modifiers if not dm.private])
        return AttackCheck(whole.with_dm(Modifier("", net(known) - net(whole.modifiers))).check, known)

    def preview(self, target: str) -> Preview:
        roll, known, overt = self.check.roll, self.without_secrets(), None
        if self.overt:
            overt = Preview(target, f"{known.check}, before their defense", known.modifiers, (), brief=str(known.check))
        elif known != self:
            overt = Preview(target, str(known.check), known.modifiers, ())
        figures = (("dice", roll.count), ("target_number", roll.need or 0)) if roll.under else (("dm", roll.plus),)
        return Preview(target, str(self.check), self.modifiers, figures, overt)


class Handling(Generic[T]):
    """An edition gives one as its `handling`. Everyone has a `weapons` tuple, with the one in hand first."""

    touch: ClassVar[float] = REACH[CLOSE]  # metres
    wrestling_skills: ClassVar[tuple[str, ...]] = ("Brawling",)  # the best counts

    def check_free(self, actor: T) -> None:
        """Refuse if this turn's action is used."""

    def provoked(self, fight: Fight[T, Any], actor: T, target: str) -> Stages:
        """What others may do before an attack."""
        return (Provoke(actor.id),)

    def goes_ahead(self, fight: Fight[T, Any], actor: T, table: Table) -> bool:
        """Whether they still make the attack after that."""
        able: bool = fight.rules.able(fight, actor)
        return able

    def aftermath(self, actor: str, target: str) -> Stages:
        return ()

    def melee_check(self, fight: Fight[T, Any], actor: T, target: T, action: Action, dms: Modifiers) -> AttackCheck:
        """The throw of a blow with the action's weapon. Only a coup de grace meets armor, and it is never weakened."""
        raise NotImplementedError

    def plan_throw(self, fight: Fight[T, Any], actor: T, target: T, action: Action) -> tuple[Stage, Plan]:
        """The stage that makes the attack with a thrown blade, and a plan with its preview."""
        raise NotImplementedError

    def arm(self, fight: Fight[T, Any], c: T, name: str = "") -> Arm:
        """The one so named, or else the one in hand."""
        raise NotImplementedError

    def fire_once(self, fight: Fight[T, Any], actor: T, gun: str, table: Table) -> None:
        """Spend what one shot takes."""

    def renamed(self, carried: Any, name: str) -> Any:
        return replace(carried, name=name)

    def left_with(self, fight: Fight[T, Any], weapons: tuple[Any, ...]) -> tuple[Any, ...]:
        """Their weapons, once the one in hand is lost."""
        return weapons

    def woken(self, body: Any) -> Body:
        """By first aid."""
        woken: Body = body.with_condition(HURT)
        return woken

    def first_aid_points(self, patient: T, medical: int) -> int:
        return medical


def handling_of(fight: TravellerFight) -> Handling[Traveller]:
    handling: Handling[Traveller] = fight.rules.handling
    return handling


def in_touch(fight: TravellerFight, a: Traveller, b: Traveller) -> bool:
    return fight.ground.distance(a, b) <= handling_of(fight).touch and fight.ground.sees(a, b)


class Provoke(Stage, frozen=True):
    in_odds = False

    def run(self, fight: TravellerFight, table: Table) -> Stages:
        stages: Stages = fight.rules.reactions(fight, fight[self.who], "attack")
        return stages

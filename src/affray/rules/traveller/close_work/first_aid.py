"""First aid as an action (traveller-close-work.md, "First aid")."""

from affray.dice.notation import Roll
from affray.engine.actions import Action, Plan
from affray.engine.checks import Check, chance_words
from affray.engine.conditions import DEAD, OUT, SERIOUS, UNHURT
from affray.engine.effects.bearing import begin_effect
from affray.engine.fight import Stage, Stages
from affray.engine.harm import change_body
from affray.engine.maps.rising import make_room_or_share
from affray.engine.questions import Throw
from affray.engine.table import Table
from affray.errors import Illegal, Inapplicable
from affray.rules.traveller.character import Traveller, TravellerFight
from affray.rules.traveller.close_work.attempts import a_try_at, check_can_handle, check_in_touch
from affray.rules.traveller.close_work.handling import handling_of
from affray.rules.traveller.close_work.holds import effect_on

MEDICAL, TREATED = "Medical", "treated"
_THROW = f"{MEDICAL} 8+"
_NO_KIT = "nokit"


def _check_of(fight: TravellerFight, medic: Traveller, dm: int) -> Check:
    check: Check = fight.rules.leading_check(f"{_THROW} {dm:+}")[0].thrown_by(fight, medic.id)
    return check


def plan_aid(fight: TravellerFight, actor: Traveller, action: Action) -> Plan:
    patient = fight[action.targets[0]]
    if not actor.sheet.has(MEDICAL):
        raise Inapplicable(f"First aid takes {MEDICAL}-1.")
    if patient.is_robot:
        raise Inapplicable(f"{patient.name} is a robot.")
    if patient.body.condition in (UNHURT, DEAD):
        raise Inapplicable(f"{patient.name} is {patient.body.condition}.")
    check_in_touch(fight, actor, patient)
    check_can_handle(fight, actor)
    if effect_on(actor, _NO_KIT):  # Ruling: a medic is taken to carry one.
        raise Illegal(f"{actor.name} has no medical kit.")
    if patient.body.condition == SERIOUS:
        raise Illegal(f"{patient.name} is too badly wounded for first aid.")
    if effect_on(patient, TREATED):
        raise Illegal(f"{patient.name} has had first aid in this fight.")
    check = _check_of(fight, actor, action.dm)
    return Plan((GiveAid(actor.id, patient.id, action.dm),), cost=a_try_at(check))


class GiveAid(Stage, frozen=True):
    target: str
    dm: int = 0

    def run(self, fight: TravellerFight, table: Table) -> Stages:
        medic, patient, handling = fight[self.who], fight[self.target], handling_of(fight)
        check, why = _check_of(fight, medic, self.dm), ("first aid for {@}", self.target)
        table.say("{@} gives {@} first aid.", self.who, self.target, kind="action")
        needs = ("{}, {}", str(check), chance_words(check))
        result = table.throw(Throw(self.who, check.dice(), "first aid", why, check.verdict, needs))
        begin_effect(fight, patient, TREATED)  # Ruling: a failure uses up the one try.
        if not check.passes(result) or patient.body.condition in (SERIOUS, DEAD):
            table.say("It does {@} no good.", self.target, kind="action")
            return ()
        if patient.body.condition == OUT:
            change_body(patient, handling.woken(patient.body), table)
            patient.unconscious, patient.out_as = None, ""
            make_room_or_share(fight, [patient])
            return handling.aftermath("", self.target)
        points = handling.first_aid_points(patient, medic.sheet.level(MEDICAL) or 0)
        stages: Stages = fight.rules.heal(fight, patient, Roll(0, points), ())
        return stages

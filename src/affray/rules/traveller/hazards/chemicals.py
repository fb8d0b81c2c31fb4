"""A dose of tranq or gas, from a round or a cloud (traveller-gear.md, "Tranq and gas")."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from affray.dice.readings import total
from affray.engine.areas.landing import Breathe
from affray.engine.attacks.steps import Aside, BodyStep, Harm, Steps
from affray.engine.attacks.volley import volley
from affray.engine.conditions import DOWN, OUT
from affray.engine.effects.bearing import make_changes
from affray.engine.effects.rule import ROUND, Length, Rule
from affray.engine.fight import Stages
from affray.engine.modifiers import Modifiers, itemize, net
from affray.engine.questions import Throw
from affray.engine.table import Table
from affray.engine.words import Words, private
from affray.rules.traveller.character import Traveller, TravellerFight
from affray.rules.traveller.hazards.protection import GAS, TRANQ, is_gas_proof, kept_off
from affray.rules.traveller.sheet_throws import AVERAGE, physical_score
from affray.rules.traveller.upp import END

GASSED = "gassed"
DIRECT = "direct"  # what a rule gives for dice that ignore armor and location
MINUTES_ASLEEP = 10
ENOUGH = 21  # what a tactic counts a knockout as, in points

_A_BREATH = Rule("Gas", ROUND, amounts=((DIRECT, 1),), apply=(GASSED,))


class Afflict(Aside, frozen=True):
    """Put an effect on the victim, for its own length or for so many rounds."""

    name: str
    rounds: int = 0

    def run(self, fight: TravellerFight, harm: Harm, table: Table) -> None:
        rule = Rule(self.name, ROUND, apply=(self.name,), lasts=Length(self.rounds) if self.rounds else None)
        make_changes(fight, fight[harm.who], (rule,), table)


class StayOut(Aside, frozen=True):
    """Someone who has been put to sleep wakes after a set time, and not as from a wound."""

    minutes: int

    def run(self, fight: TravellerFight, harm: Harm, table: Table) -> None:
        c = fight[harm.who]
        if c.body.condition == OUT:
            c.unconscious, c.out_as = self.minutes * fight.rules.rounds_a_minute, OUT
            c.stop_watching()


def put_to_sleep(body: Any, minutes: int = MINUTES_ASLEEP) -> tuple[Any, Steps]:
    return (body, ()) if body.condition in DOWN else (replace(body, condition=OUT), (StayOut(minutes),))


class Sleep(BodyStep[Any], frozen=True):
    minutes: int

    def take(self, body: Any, harm: Harm, rules: object, table: Table) -> tuple[Any, Steps]:
        return put_to_sleep(body, self.minutes)


class ResistTranq(BodyStep[Any], frozen=True):
    """2D for END or less, or they are out for 10 minutes (traveller-gear.md, "Tranq and gas")."""

    dms: Modifiers = ()

    def points(self, body: Any, rules: object) -> Mapping[int, float]:
        if body is not None:
            return {0: 1.0}
        # A tactic has no body to go by.
        resisted = sum([chance for pips, chance in total(2).outcomes if pips + net(self.dms) <= AVERAGE])
        return {0: resisted, ENOUGH: 1 - resisted}

    def take(self, body: Any, harm: Harm, rules: object, table: Table) -> tuple[Any, Steps]:
        if body.condition in DOWN:
            return body, ()
        end, dm = physical_score(body, END), net(self.dms)  # Ruling: END as it is now.

        def resists(pips: int) -> bool:
            return pips + dm <= end

        def tell(pips: int) -> Words:
            working = f" ({itemize(self.dms)})" if self.dms else ""
            verdict = "resisted" if resists(pips) else "failed"
            return private(harm.who, ("= {}{} against END {}, {}", pips + dm, working, end, verdict), (verdict,))

        needs = ("{} or less", end - dm)
        throw = Throw(harm.who, total(2), "tranq", ("resisting tranq",), tell, needs, part_of=harm.label)
        return (body, ()) if table.judge(throw, resists) else put_to_sleep(body)


def breathe(fight: TravellerFight, c: Traveller, chemical: str) -> Stages:
    """One dose of GAS or TRANQ from the air. Protection from gas stops both."""
    if is_gas_proof(c) or chemical in kept_off(c):
        return ()
    assert chemical in (GAS, TRANQ)
    return (Breathe(c.id, _A_BREATH) if chemical == GAS else volley(Harm(c.id, fight.rules.tranq_dose)),)

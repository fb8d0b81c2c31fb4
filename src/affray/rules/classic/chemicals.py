"""A hit with a tranq or gas round (traveller-gear.md, "Tranq and gas")."""

from affray.engine.attacks.steps import Harm, Step, Steps
from affray.engine.modifiers import modifiers
from affray.engine.table import Table
from affray.rules.classic.shot import Shot
from affray.rules.traveller.hazards.chemicals import GASSED, Afflict, ResistTranq
from affray.rules.traveller.hazards.protection import GAS, TRANQ, stops_gas


def is_chemical(shot: Shot) -> bool:
    return TRANQ in shot.profile.traits or GAS in shot.profile.traits


def dose(shot: Shot, zone: str | None, one_die: Step, harm: Harm, table: Table) -> Steps:
    """With no zone, the armor has already modified the attack throw. `one_die` is a die of direct damage."""
    profile, defender = shot.profile, shot.defender
    worn = [armor for armor in defender.armor if zone is None or defender.animal or zone in armor.covers]
    if GAS in profile.traits:
        if not stops_gas(defender.armor, defender.kept_off):
            return one_die, Afflict(GASSED)
    elif TRANQ not in defender.kept_off and not any(profile.stopped_by(armor.column) for armor in worn):
        dms = [(f"against {armor.name}", profile.column(armor.column) + armor.shift) for armor in worn if zone]
        return (ResistTranq(modifiers(*sorted(dms, key=lambda dm: dm[1])[:1], private=True)),)
    table.say("It has no effect on {@}.", harm.who, kind="wound")
    return ()

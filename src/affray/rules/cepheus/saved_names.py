"""Cepheus Engine's saved names. See `affray.schema`."""

from affray.rules.cepheus import checks, fighter, rounds
from affray.rules.cepheus.actions import attacks, blasts, grappling, maneuvers, shots, turn
from affray.rules.cepheus.gear import tables
from affray.rules.cepheus.wounds import body, damage, healing, placing
from affray.schema import register

register(
    {
        "cepheus.Aim": fighter.Aim,
        "cepheus.Armor": tables.Armor,
        "cepheus.AttackThrow": shots.AttackThrow,
        "cepheus.Attacker": shots.Attacker,
        "cepheus.Blow": damage.Blow,
        "cepheus.Carried": fighter.Carried,
        "cepheus.Cloud": blasts.Cloud,
        "cepheus.DamageDice": damage.DamageDice,
        "cepheus.EffectCheck": checks.EffectCheck,
        "cepheus.Explode": blasts.Explode,
        "cepheus.Fighter": fighter.Fighter,
        "cepheus.Finish": attacks.Finish,
        "cepheus.Gear": tables.Gear,
        "cepheus.GoOn": rounds.GoOn,
        "cepheus.Grapple": grappling.Grapple,
        "cepheus.Hold": grappling.Hold,
        "cepheus.Inject": maneuvers.Inject,
        "cepheus.Land": blasts.Land,
        "cepheus.Launch": blasts.Launch,
        "cepheus.Lead": maneuvers.Lead,
        "cepheus.Lose": placing.Lose,
        "cepheus.NewWound": damage.NewWound,
        "cepheus.PastArmor": damage.PastArmor,
        "cepheus.Place": placing.Place,
        "cepheus.Regain": healing.Regain,
        "cepheus.Reorder": rounds.Reorder,
        "cepheus.Rest": healing.Rest,
        "cepheus.SheetThrow": checks.SheetThrow,
        "cepheus.Spend": turn.Spend,
        "cepheus.StartRound": rounds.StartRound,
        "cepheus.StayConscious": damage.StayConscious,
        "cepheus.StepIn": rounds.StepIn,
        "cepheus.Strike": attacks.Strike,
        "cepheus.Struck": damage.Struck,
        "cepheus.Stun": damage.Stun,
        "cepheus.Suppressed": shots.Suppressed,
        "cepheus.Target": shots.Target,
        "cepheus.Treat": healing.Treat,
        "cepheus.Unharmed": shots.Unharmed,
        "cepheus.UseWeapon": attacks.UseWeapon,
        "cepheus.Wake": healing.Wake,
        "cepheus.Weapon": tables.Weapon,
        "cepheus.Wound": placing.Wound,
        "cepheus.Wounds": body.Wounds,
    }
)

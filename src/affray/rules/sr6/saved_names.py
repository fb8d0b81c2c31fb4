"""Shadowrun's saved names. See `affray.schema`."""

from typing import Any

from affray.engine.attacks.steps import Harm
from affray.engine.attacks.volley import volley
from affray.engine.effects.rule import ActiveEffect
from affray.rules.sr6 import declaring, defense, edge, exchange, maneuvers, pools, referee, rounds, soak, strikes
from affray.rules.sr6.characters import monitors, runner, sheet, sheet_throws
from affray.rules.sr6.gear import carried, tables
from affray.rules.sr6.shadowrun import Shadowrun6
from affray.rules.sr6.statuses import afflicting, recovering
from affray.schema import present_fields, register


def _runner(body: dict[str, Any], **fields: Any) -> runner.Runner:
    """In format 1, the monitors held the rounds left of being zapped."""
    rounds = body["zapped"]
    kept = monitors.Monitors(**{name: value for name, value in body.items() if name != "zapped"})
    effects = (ActiveEffect(Shadowrun6().effect_named("zapped"), rounds=rounds),) if rounds else ()
    c = runner.Runner(**present_fields("engine.Combatant", fields), body=kept, effects=effects)
    if c.prone:
        runner.match_prone(c, Shadowrun6())
    return c


def _damage_value(boxes: int, stun: bool = False, electric: bool = False) -> tables.DamageValue:
    return tables.DamageValue(boxes, stun, tables.ELECTRICITY if electric else "")


register(
    {
        "sr6.Aftermath": soak.Aftermath,
        "sr6.Afflict": afflicting.Afflict,
        "sr6.DamageArmor": afflicting.DamageArmor,
        "sr6.KnockDown": afflicting.KnockDown,
        "sr6.Recover": recovering.Recover,
        "sr6.SetProne": recovering.SetProne,
        "sr6.Armor": tables.Armor,
        "sr6.Attack": declaring.Attack,
        "sr6.Attributes": sheet.Attributes,
        "sr6.Become": maneuvers.SetFields,
        "sr6.Blast": referee.OutsideDamage,
        "sr6.Blow": soak.Blow,
        "sr6.Carried": carried.Carried,
        "sr6.Cost": rounds.Cost,
        "sr6.DamageValue2": tables.DamageValue,
        "sr6.Defend": exchange.Defend,
        "sr6.Defense": defense.Defense,
        "sr6.Draw": maneuvers.Draw,
        "sr6.Figures": runner.Stats,
        "sr6.Fitted": carried.Fitted,
        "sr6.Gear": tables.Gear,
        "sr6.Hand": strikes.Hand,
        "sr6.Handful": pools.PoolResult,
        "sr6.Layout": strikes.Declaration,
        "sr6.Manner": strikes.AttackOptions,
        "sr6.Mark": strikes.Target,
        "sr6.Mend2": monitors.Mend,
        "sr6.Mode": tables.Mode,
        "sr6.Monitors2": monitors.Monitors,
        "sr6.Pay": rounds.Pay,
        "sr6.PoolTest": referee.PoolTest,
        "sr6.SheetTest": sheet_throws.SheetTest,
        "sr6.PressAttack": exchange.AttackersEdge,
        "sr6.PressDefense": exchange.DefendersEdge,
        "sr6.Purse": runner.EdgePoints,
        "sr6.Quality": sheet.Quality,
        "sr6.Refresh": rounds.Refresh,
        "sr6.Resist": exchange.DefenseThrows,
        "sr6.Runner2": runner.Runner,
        "sr6.Sheet": sheet.Sheet,
        "sr6.Shot": strikes.Shot,
        "sr6.Skill": sheet.Skill,
        "sr6.Soak": soak.Soak,
        "sr6.SoakInTurn": soak.SoakInTurn,
        "sr6.Spend": edge.Spend,
        "sr6.Strike": exchange.Strike,
        "sr6.Treat": referee.Heal,
        "sr6.Use": declaring.GunUse,
        "sr6.Volley": exchange.AttackThrows,
        "sr6.Weapon": tables.Weapon,
        "sr6.Wound2": monitors.Wound,
    },
    renamed_fields={
        "sr6.Aftermath": {"zapped": None},
        "sr6.PoolTest": {"ailments": "dms"},
        "sr6.Attack": {"layout": "declaration"},
        "sr6.Mark": {"against": None, "guard": "base_defense"},
        "sr6.PressAttack": {"handfuls": "results"},
        "sr6.PressDefense": {"handfuls": "results"},
        "sr6.Purse": {"edition": "version"},
        "sr6.Runner": {"figures": "stats", "purse": "edge", "pack": "grunt_group"},
        "sr6.Shot": {"mark": "target"},
        "sr6.Strike": {"guard": "base_defense"},
        "sr6.Resist": {"tallied": None},
        "sr6.Soak": {"tallied": None},
    },
    retired={
        "sr6.DamageValue": _damage_value,
        "sr6.Mend": lambda who, boxes, only: volley(Harm(who, (monitors.Mend(boxes, only),))),
        "sr6.Wound": lambda who, damage, zap: volley(Harm(who, soak.wound_steps(soak.Blow(who, damage)))),
        "sr6.Monitors": lambda **fields: fields,
        "sr6.Runner": _runner,
    },
)

"""Traveller5's saved names. See `affray.schema`."""

from affray.rules.t5 import (
    ammunition,
    attacks,
    brawls,
    fighter,
    grenades,
    maneuvers,
    rounds,
    shots,
    suppression,
    tasks,
    wounds,
)
from affray.rules.t5.gear import tables
from affray.rules.t5.saved import format_1
from affray.schema import register

register(
    {
        "t5.Charge": grenades.T5Charge,
        "t5.AmmoDice": suppression.AmmoDice,
        "t5.Armor": tables.Armor,
        "t5.Attack2": attacks.Attack,
        "t5.Brawl2": brawls.Brawl,
        "t5.Carried": tables.Carried,
        "t5.Draw": maneuvers.Draw,
        "t5.EmptyMagazines": ammunition.EmptyMagazines,
        "t5.Evade": maneuvers.Evade,
        "t5.ExtraDice2": wounds.ExtraDice,
        "t5.Fighter": fighter.Fighter,
        "t5.FireTask": shots.FireTask,
        "t5.FreeTask": tasks.FreeTask,
        "t5.SheetTask": tasks.SheetTask,
        "t5.Gear": tables.Gear,
        "t5.Go": maneuvers.WalkOrRun,
        "t5.GruntWound2": wounds.GruntWound,
        "t5.Hit2": wounds.Hit,
        "t5.Lump2": wounds.StatWound,
        "t5.Mode": shots.Mode,
        "t5.Person": fighter.T5Body,
        "t5.Result": tasks.Result,
        "t5.Shot": attacks.Shot,
        "t5.Stop2": shots.LoseAttack,
        "t5.StrikeFirst": suppression.StrikeFirst,
        "t5.Suppress": suppression.Suppress,
        "t5.Suppression": fighter.Suppression,
        "t5.TendGrunt": wounds.HealGrunt,
        "t5.Upkeep": rounds.Upkeep,
        "t5.Weapon": tables.Weapon,
        "t5.WoundStep": wounds.WoundStep,
    },
    renamed_fields={"t5.Suppress": {"drain": "ammo_cost"}},
    retired=format_1.RETIRED,
)

"""The saved names of what the editions of Traveller share. See `affray.schema`."""

from affray.rules.traveller import called_shots, character, healing, morale, recovery, sheet, sheet_throws, wounds
from affray.rules.traveller.close_work import (
    attempts,
    dropped,
    first_aid,
    handling,
    holds,
    prisoners,
    thrown,
    wrestling,
)
from affray.rules.traveller.gear import armor, armory, body_chart, in_hand
from affray.rules.traveller.grenades import charge, flight
from affray.schema import register

register(
    {
        "traveller.Aim": called_shots.Aim,
        "traveller.Armed": in_hand.Armed,
        "traveller.Armor": armor.Armor,
        "traveller.Armory": armory.Armory,
        "traveller.AttackCheck": handling.AttackCheck,
        "traveller.Attempt": attempts.Attempt,
        "traveller.Bind": prisoners.Bind,
        "traveller.Charge": charge.Charge,
        "traveller.Landing": charge.Landing,
        "traveller.Billow": flight.Billow,
        "traveller.Fly": flight.Fly,
        "traveller.GoOff": flight.GoOff,
        "traveller.Lob": flight.Lob,
        "traveller.Scatter": flight.Scatter,
        "traveller.BodyChart": body_chart.BodyChart,
        "traveller.BringAlong": wrestling.BringAlong,
        "traveller.Drag": wrestling.Drag,
        "traveller.Drop": dropped.Drop,
        "traveller.Dropped": character.Dropped,
        "traveller.FirstAid": healing.FirstAid,
        "traveller.GiveAid": first_aid.GiveAid,
        "traveller.Kill": prisoners.Kill,
        "traveller.LetGo": wrestling.LetGo,
        "traveller.Location": body_chart.Location,
        "traveller.PartyMorale": morale.PartyMorale,
        "traveller.Physique": wounds.PhysicalStats,
        "traveller.PickUp": dropped.PickUp,
        "traveller.Provoke": handling.Provoke,
        "traveller.Recuperate": recovery.Recuperate,
        "traveller.SettleHolds": holds.SettleHolds,
        "traveller.Sheet": sheet.Sheet,
        "traveller.SheetThrow": sheet_throws.TravellerThrow,
        "traveller.Surgery": recovery.Surgery,
        "traveller.TakeHold": wrestling.TakeHold,
        "traveller.ThrowBlade": thrown.ThrowBlade,
        "traveller.Traveller": character.Traveller,
        "traveller.Untie": prisoners.Untie,
        "traveller.WeaponWithRounds": in_hand.WeaponWithRounds,
        "traveller.Wrestle": wrestling.Wrestle,
    },
)

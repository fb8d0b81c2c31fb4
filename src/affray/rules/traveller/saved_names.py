"""The saved names of what the editions of Traveller share. See `affray.schema`."""

from affray.rules.traveller import called_shots, character, healing, morale, recovery, sheet, sheet_throws, wounds
from affray.rules.traveller.gear import armor, armory, body_chart, in_hand
from affray.schema import register

register(
    {
        "traveller.Aim": called_shots.Aim,
        "traveller.Armed": in_hand.Armed,
        "traveller.Armor": armor.Armor,
        "traveller.Armory": armory.Armory,
        "traveller.BodyChart": body_chart.BodyChart,
        "traveller.FirstAid": healing.FirstAid,
        "traveller.Location": body_chart.Location,
        "traveller.PartyMorale": morale.PartyMorale,
        "traveller.Physique": wounds.PhysicalStats,
        "traveller.Recuperate": recovery.Recuperate,
        "traveller.Sheet": sheet.Sheet,
        "traveller.SheetThrow": sheet_throws.TravellerThrow,
        "traveller.Surgery": recovery.Surgery,
        "traveller.Traveller": character.Traveller,
        "traveller.WeaponWithRounds": in_hand.WeaponWithRounds,
    },
)

"""Which protection meets each effect, and how much of it armor has (traveller-gear.md, "T5's effects")."""

from affray.rules.t5.gear.tables import Armor, Protections
from affray.rules.traveller.hazards.protection import suit_among

KINDS = ("Ca", "Fl", "Ra", "So", "Ps", "In", "Se")
_OF_SUITS = {
    "Vacc Suit": {"Ca": 5, "In": 5, "Se": 5, "Ra": 1, "So": 1, "Ps": 1},
    "Combat Armor": dict.fromkeys(KINDS, 12) | {"Ps": 4},
    "Battle Dress": dict.fromkeys(KINDS, 30) | {"Ps": 5},
}


def protections_of(armor: Armor) -> Protections:
    """Its own, over those of the suit that it is modeled on."""
    return tuple(({"Ar": armor.value} | _OF_SUITS.get(suit_among((armor,)), {}) | dict(armor.protections)).items())

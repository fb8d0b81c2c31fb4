"""The options that several Classic sets have."""

from enum import StrEnum
from typing import Any

from affray.engine.fields import number
from affray.engine.options import Option, choice_option, enum_option, number_option, switch_option
from affray.errors import Malformed
from affray.rules.traveller.bands import BANDS
from affray.rules.traveller.called_shots import CALLED_SHOTS, GENERAL_ATTACK, PUNCHES_HIGH
from affray.rules.traveller.hazards.options import BUILT_IN_SIGHTS, HAZARD_OPTIONS
from affray.rules.traveller.morale import PARTY_MORALE


class GroupHits(StrEnum):
    THROWN = "roll"
    AUTOMATIC = "automatic"
    AUTOMATIC_ON_GRUNTS = "grunts"


def _five_dms(written: str) -> tuple[int, ...]:
    dms = written.replace(",", " ").replace("/", " ").split()
    if len(dms) != len(BANDS):
        raise Malformed("give five DMs, from close to very long, such as 4,4,3,2,1.")
    return tuple([number(dm, -20, 20) for dm in dms])


GROUP_HITS = enum_option(
    "group-hits", GroupHits, "Throw for a target's neighbors, hit them all, or hit only grunts without a throw"
)
ONE_THROW = choice_option(
    "autofire", {"two-throws": False, "one-throw": True}, "A burst makes its usual throws, or one with a bonus"
)
ONE_THROW_DMS = Option(
    "one-throw-dms",
    ("4,4,3,2,1",),
    "That bonus, from close to very long range",
    lambda written: ",".join(map(str, _five_dms(written))),
    meaning=_five_dms,
)
PARTIAL_DM = -6
DARKNESS_DM = choice_option(
    "darkness", {"none": 0, "partial": PARTIAL_DM, "total": -9}, "-6 or -9 beyond short range", scene=True
)
SURPRISE = switch_option("surprise", "off", "Throw for surprise, unless the scenario gives it to a side")
STUN_DICE = number_option("stun-dice", 2, "Dice in a Stun Check", 1, 6)
AIMING_DM = number_option("aiming-dm", 2, "The DM for aimed fire")
PANIC_DM = number_option("panic-dm", -2, "The DM for panic fire")
RAPID_DM = number_option("rapid-dm", -4, "The DM for rapid fire")

LAUNCHER_SCATTER = switch_option("launcher-scatter", "on", "A grenade launcher's miss scatters and still bursts")
ANIMAL_CODES = switch_option("animal-codes", "on", "An animal with A and F codes attacks or flees by them")

SHARED_OPTIONS: tuple[Option[Any], ...] = (
    GROUP_HITS,
    ONE_THROW,
    ONE_THROW_DMS,
    DARKNESS_DM,
    SURPRISE,
    PARTY_MORALE,
    LAUNCHER_SCATTER,
    *HAZARD_OPTIONS,
    BUILT_IN_SIGHTS,
    ANIMAL_CODES,
)
HOUSE_OPTIONS = (
    *SHARED_OPTIONS,
    CALLED_SHOTS.by_default("off"),
    PUNCHES_HIGH.by_default("off"),
    GENERAL_ATTACK,
    STUN_DICE,
    AIMING_DM,
)

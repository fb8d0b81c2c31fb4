"""Making a declared attack, in the editions that count rounds and throw once for each shot."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from affray.ai.choosing import choose
from affray.engine.actions import come_out_of_hiding
from affray.engine.characters.magazine import Magazine
from affray.engine.combatant import C
from affray.engine.fight import Fight
from affray.engine.table import Table
from affray.engine.tactics import STANDARD
from affray.engine.words import Words, joined
from affray.names import counted
from affray.rules.traveller.gear.in_hand import Armed, H


def favored_enemies(fight: Fight[C, Any], actor: C, first: str) -> list[C]:
    """After the `first` comes an NPC's best target, and then the nearest."""
    # The tactic weighs wounds and armor, which a player's offers must not tell of.
    picked = () if actor.role == "pc" else choose(fight, actor, STANDARD).action.targets
    return sorted(fight.enemies(actor), key=lambda enemy: (enemy.id != first, enemy.id not in picked))


def use_weapon(
    attacker: Armed[H], name: str, rounds: int, target: str, table: Table, *, draws: bool = True
) -> Magazine | None:
    """Spend the rounds, with it in hand if it `draws`. Returns its magazine, if it has one."""
    come_out_of_hiding(attacker, table)
    attacker.target = target
    if not (carried := _after_use(attacker.weapons, name, rounds)):
        return None
    if draws:
        attacker.draw(carried)
    else:
        attacker.weapons = tuple([carried if other.name == name else other for other in attacker.weapons])
    magazine: Magazine | None = carried.magazine
    if magazine:
        table.fired(attacker.id, rounds)
    return magazine


@lru_cache(maxsize=1 << 13)
def _after_use(weapons: tuple[H, ...], name: str, rounds: int) -> H | None:
    """The one so named, less those rounds. None if the referee has taken it away."""
    for carried in weapons:
        if carried.name == name:
            return replace(carried, magazine=carried.magazine and carried.magazine.spend(rounds))
    return None


def tell_use(
    who: str, deed: str, targets: Iterable[str], weapon: str, rounds: int, magazine: Magazine | None, table: Table
) -> None:
    named = joined((("{@}", target) for target in dict.fromkeys(targets)), " and ")
    table.say("{@} {} {} ({}).", who, deed, named, weapon, kind="action")
    if magazine and rounds:
        table.say("{} fired, {} left.", counted(rounds, "shot"), magazine.loaded, secret=who)


def attack_label(number: int, target: str, several: bool) -> Words:
    return ("attack {} on {@}", number, target) if several else ("the attack on {@}", target)

"""How the program plays a Classic combatant."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec.structs import replace

from affray.dice.readings import total
from affray.engine.actions import Action
from affray.engine.modifiers import net
from affray.engine.moves import TOUCHING
from affray.errors import Illegal
from affray.rules.classic.attacks import MODES, MOST_PULLS, attacker_of, mark_of
from affray.rules.classic.carried import Carried
from affray.rules.classic.fighter import ClassicFight, Fighter
from affray.rules.classic.maneuvers import WALK
from affray.rules.classic.shots import TO_HIT, Attacker, Mark, Shot, blow, catches, gun_shots, protection, pull_trigger
from affray.rules.traveller.bands import CLOSE, REACH, SHORT
from affray.rules.traveller.body_chart import Location

if TYPE_CHECKING:
    from affray.rules.classic.classic import Classic

_DONE, _RELOAD, _FLEE = Action("done"), Action("reload"), Action("flee")
_ENOUGH = 25.0  # points of damage; more is wasted on one target
_PER_ROUND = 0.05  # what a round of ammunition is worth, in points
_CONSIDERED = 3  # the nearest enemies
_STOPS = (TOUCHING, *(reach - 1 for reach in REACH[1:]))  # a place well inside each band

Best = tuple[float, str, tuple[str, ...]]  # worth, verb, words


@lru_cache(maxsize=1 << 14)
def worth(rules: Classic, shot: Shot) -> float:
    """The damage that a throw does on average."""

    def through(place: Location | None) -> float:
        armor = protection(shot.profile, shot.mark, place.zone, valued=True)[0] if place else ()
        dice = rules.wound_dice(shot.dice, place.zone) if place else shot.dice
        adjustment = net(armor + shot.bonus)
        return sum(chance * max(0, pips + adjustment) for pips, chance in total(dice).outcomes)

    places = [place for row in rules.gear.chart.rows for place in row] if rules.locates_hits else [None]
    damage = sum(through(place) * places.count(place) for place in dict.fromkeys(places)) / len(places)  # type: ignore[arg-type]
    return damage * sum(chance for pips, chance in total(2).outcomes if pips + shot.dm >= TO_HIT)


@lru_cache(maxsize=1 << 14)
def best_attack(rules: Classic, by: Attacker, mark: Mark, still: bool, friends_near: bool) -> Best:
    return max(_attacks(rules, by, mark, still, friends_near), default=(0.0, "", ()))


def _attacks(rules: Classic, by: Attacker, mark: Mark, still: bool, friends_near: bool) -> Iterator[Best]:
    if not by.carried.weapon.is_gun:
        if by.carried.weapon.profiles[0].range_dm(mark.band) is not None:
            yield worth(rules, blow(rules, by, mark, False)), "swing", ()
        return
    plain = "aimed" if still and mark.band != CLOSE and "aimed" in rules.verbs else "snapshot"
    modes = [mode for mode in MODES if by.carried.profile(mode)]
    for verb in (plain, "panic"):
        for mode in modes:
            try:
                trigger = pull_trigger(rules, by.carried, verb, mode, MOST_PULLS if verb == "panic" else 1)
                shots = gun_shots(rules, by, trigger, mark, "", True)
            except Illegal:
                continue
            value = min(_ENOUGH, sum(worth(rules, shot) for shot in shots))
            if verb == "panic" and rules.panic_empties_gun:
                value /= 1 + by.carried.weapon.reload
            if friends_near and catches(trigger.profile) != 0:
                value /= 4
            thrift = 1 - min(0.5, _PER_ROUND * trigger.pulls * trigger.profile.rounds / max(value, 1))
            yield value * thrift, verb, (mode,) if len(modes) > 1 else ()


def standard(fight: ClassicFight, actor: Fighter) -> Action:
    """Keep the gun loaded, get to a range where it works, and take the attack that does most."""
    if actor.turn.acted:
        return _DONE
    gun = actor.weapons[0] if actor.weapons else None
    can_reload = gun is not None and gun.magazine is not None and gun.magazine.refilled() != gun.magazine
    enemies = fight.enemies(actor)[:_CONSIDERED]
    if gun and can_reload and (actor.reloading or not enemies or (gun.empty and not _beset(fight, actor, enemies))):
        return _RELOAD
    if not enemies:
        return _DONE
    options = [
        option
        for enemy in enemies
        for carried in _arms(fight, actor)
        for option in _options(fight, actor, carried, enemy)
    ]
    value, action = max(options, key=lambda option: option[0], default=(0.0, _DONE))
    if value > 0:
        return action
    if gun and can_reload and gun.empty:
        return _RELOAD
    return _DONE if actor.turn.moved else _FLEE


def _beset(fight: ClassicFight, actor: Fighter, enemies: list[Fighter]) -> bool:
    """Too close to reload, with something else to fight with."""
    return fight.ground.distance(actor, enemies[0]) <= REACH[SHORT] and len(actor.weapons) > 1


def _arms(fight: ClassicFight, actor: Fighter) -> list[Carried]:
    return [c for c in actor.weapons if not c.empty] + ([] if actor.animal else [fight.rules.hands])


def _options(fight: ClassicFight, actor: Fighter, carried: Carried, enemy: Fighter) -> Iterator[tuple[float, Action]]:
    """Attacking from here, and going to each other band, worth less for each turn that it takes."""
    rules, melee = fight.rules, not carried.weapon.is_gun
    by, mark = attacker_of(fight, actor, carried, _DONE), mark_of(fight, actor, enemy, melee)
    friends = not melee and any(not fight.hostile(actor.side, c.side) for c in fight.neighbors(enemy, actor))
    # Finishing the wounded takes an enemy out of the fight sooner.
    urgency = 1 + 0.05 * enemy.body.wounded_stats + 0.02 * (enemy.id == actor.target)
    weapons = () if carried is (actor.weapons[0] if actor.weapons else rules.hands) else (carried.name,)
    value, verb, words = best_attack(rules, by, mark, not actor.turn.moved, friends)
    if verb:
        yield value * urgency, Action(verb, (enemy.id,), words, weapons)
    if by.drawing:
        by = replace(by, drawing=False)
        yield best_attack(rules, by, mark, True, friends)[0] * 0.4, Action("draw", weapons=weapons)
    if actor.turn.moved or not actor.pace:
        return
    distance = fight.ground.distance(actor, enemy)
    for band, stop in enumerate(_STOPS):
        way = abs(distance - stop)
        if band == mark.band or (band > mark.band and (band > SHORT or way > WALK)):
            continue
        value = best_attack(rules, by, replace(mark, band=band), False, friends)[0] * urgency
        if way <= WALK:
            away = ("away",) if stop > distance else ()
            yield value * 0.8, Action("walk", (enemy.id,), away, metres=None if band == CLOSE else way)
        else:
            stride = actor.pace * WALK
            turns = 1 + -(-(way - WALK) // stride)
            yield (
                value * 0.8 / turns**1.5,
                Action("run" if actor.pace > 1 else "walk", (enemy.id,), metres=None if way > stride else way),
            )

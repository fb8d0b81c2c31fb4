"""How the program plays a Traveller5 combatant."""

from functools import lru_cache

from affray.dice.readings import total
from affray.engine.actions import Action
from affray.engine.moves import TOUCHING
from affray.rules.t5.attacks import blade_of, fights_back, guard_of
from affray.rules.t5.extensions import Carried
from affray.rules.t5.fighter import Fighter, T5Fight
from affray.rules.t5.gear import Weapon
from affray.rules.t5.maneuvers import STRIDE
from affray.rules.t5.shots import AUTO, BRAWL_DICE, MODES, REACH, Mark, band_at, drain, mark_of, reaches, shot
from affray.rules.t5.suppression import is_legal, yet_to_act
from affray.rules.t5.tasks import task
from affray.rules.t5.wounds import GRUNT_DROPS, SINGLE
from affray.rules.traveller.upp import DEX, STR

_DONE, _FLEE = Action("done"), Action("flee")
_CONSIDERED = 3  # the nearest enemies
_HOPELESS = 0.004  # of an enemy put down
_GOOD_ENOUGH = 0.5  # so that moving is not worth a thought
_MOVING, _LEAVING_COVER = 0.6, 0.35  # closing helps the enemy's aim too
_FIRST_STRIKE = 1.1
_STOPS = (TOUCHING, *(reach - 2.5 for reach in REACH[1:]))  # a place inside each band

Hide = tuple[int, int, int, bool]  # Ar, Ar against Burn, the points that put them down, and whether less is wasted
Foe = tuple[int, Mark, Hide]  # with their band first
Best = tuple[float, str, tuple[int, ...]]  # worth, mode, which foes


@lru_cache(maxsize=1 << 12)
def harm(dice: int, extra: int, burn: bool, hide: Hide) -> float:
    """The share of an enemy that a hit puts down, on average."""
    armor, needed, all_or_nothing = hide[burn], hide[2], hide[3]

    def share(points: int) -> float:
        return 1.0 if points >= needed else 0.0 if all_or_nothing else points / needed

    return sum(
        chance * more * share(pips - armor + added)
        for pips, chance in total(dice).outcomes
        if pips > armor
        for added, more in total(extra).outcomes
    )


def _hide(fight: T5Fight, c: Fighter) -> Hide:
    body, rules = c.body, fight.rules
    plain, burn = (0, 0) if body.breached and rules.armor_breaks else (c.armor.value, c.armor.against(True))
    if c.role != "grunt":
        return plain, burn, max(1, sum(body.stats) // 3), False
    if rules.grunt_wounds == SINGLE:
        return plain, burn, GRUNT_DROPS, True
    return plain, burn, max(1, GRUNT_DROPS - body.taken), False


def _foe(fight: T5Fight, actor: Fighter, enemy: Fighter) -> Foe:
    return band_at(fight.ground.distance(actor, enemy)), mark_of(fight, actor, enemy), _hide(fight, enemy)


@lru_cache(maxsize=1 << 14)
def _worth(weapon: Weapon, dexterity: int, skill: int, mode: str, targets: int, foe: Foe) -> float:
    band, mark, hide = foe
    if not reaches(weapon, band):
        return 0.0
    aim = shot(dexterity, skill, mode, targets, band, mark, ())
    return task(aim.dice, aim.target_number).chance * harm(weapon.dice, MODES[mode].extra, weapon.burns, hide)


@lru_cache(maxsize=1 << 14)
def best_fire(gun: Carried, dexterity: int, skill: int, speed: int, foes: tuple[Foe, ...], counted: bool) -> Best:
    weapon = gun.weapon
    best: Best = (0.0, "", ())
    for mode in MODES.values():
        if speed > mode.speed or (mode.automatic and not weapon.auto):
            continue
        # The share of the remaining ammunition that each task burns, on average.
        cost = sum(min(n, gun.magazines) for n in drain(weapon, mode, skill)) / 36 / gun.magazines * counted
        for targets in range(1, len(foes) + 1):
            worths = [_worth(weapon, dexterity, skill, mode.name, targets, foe) for foe in foes]
            chosen = sorted(range(len(foes)), key=lambda index: -worths[index])[:targets]
            value = sum(worths[index] for index in chosen) * (1 - cost) ** targets
            if value > best[0] and worths[chosen[-1]]:
                best = (value, mode.name, tuple(chosen))
    return best


@lru_cache(maxsize=1 << 10)
def _beats(target_number: int) -> float:
    """The chance that a brawler with this target number throws higher than the other, and fails."""
    theirs, mine = task(BRAWL_DICE, target_number, (), True).outcomes, total(BRAWL_DICE).outcomes
    return sum(p * q for result, p in theirs if not result.success for pips, q in mine if pips < result.pips)


def _brawl_worth(fight: T5Fight, actor: Fighter, enemy: Fighter, foe: Foe) -> float:
    blade = blade_of(actor).weapon
    wins = _beats(enemy.score(STR) + enemy.skill(guard_of(enemy))) if fights_back(fight, enemy) else 1.0
    # Halved, since the attacker may be the one who loses.
    return wins * harm(BRAWL_DICE + blade.dice, 0, blade.burns, foe[2]) / 2


def _best_attack(
    fight: T5Fight, actor: Fighter, enemies: list[Fighter], foes: tuple[Foe, ...], speed: int
) -> tuple[float, Action]:
    best, action = 0.0, _DONE
    for gun in actor.weapons:
        if gun.magazines:
            skill = actor.skill(gun.weapon)
            value, mode, chosen = best_fire(gun, actor.score(DEX), skill, speed, foes, fight.rules.ammo_dice)
            if value > best:
                named = () if gun is actor.weapons[0] else (gun.weapon.name,)
                best, action = value, Action(mode, tuple([enemies[index].id for index in chosen]), weapons=named)
    for enemy, foe in zip(enemies, foes, strict=True):
        if not foe[0] and (value := _brawl_worth(fight, actor, enemy, foe)) > best:
            best, action = value, Action("swing", (enemy.id,))
    return best, action


def _in_sight(fight: T5Fight, actor: Fighter) -> list[Fighter]:
    return [enemy for enemy in fight.enemies(actor) if fight.ground.sees(actor, enemy)]


def standard(fight: T5Fight, actor: Fighter) -> Action:
    """Take the attack that does most, closing first if that does much more. Flee from those who cannot be hurt."""
    if actor.declared and not actor.moved and is_legal(fight, actor, actor.declared):
        return actor.declared
    seen = _in_sight(fight, actor)
    enemies = seen[:_CONSIDERED]
    foes = tuple([_foe(fight, actor, enemy) for enemy in enemies])
    best, action = _best_attack(fight, actor, enemies, foes, actor.moved)
    if best < _HOPELESS and len(seen) > len(enemies):
        best, action = _best_attack(
            fight, actor, seen, tuple([_foe(fight, actor, enemy) for enemy in seen]), actor.moved
        )
    if best >= _GOOD_ENOUGH or actor.moved or actor.down:
        return action
    hope = best
    for enemy in fight.enemies(actor)[: 1 if best >= _HOPELESS else None]:
        distance, foe = fight.ground.distance(actor, enemy), _foe(fight, actor, enemy)
        for band in range(min(foe[0] + (enemy not in seen), len(_STOPS))):
            way = max(0.0, distance - _STOPS[band])
            speed = 1 if way <= STRIDE[1] else 2
            value = _best_attack(fight, actor, [enemy], ((band, *foe[1:]),), speed)[0]
            hope = max(hope, value)
            value *= (_LEAVING_COVER if actor.cover else _MOVING) / (1 + way // STRIDE[2])
            if value > best:
                metres = way if band and way < STRIDE[speed] else None
                best, action = value, Action("walk" if speed == 1 else "run", (enemy.id,), metres=metres)
    return _FLEE if hope < _HOPELESS and fight.enemies(actor) else action


def suppression_worth_making(fight: T5Fight, actor: Fighter) -> Action | None:
    """When several in one arc can shoot back. One suppressor is enough for a side, or nobody would ever attack."""
    if fight.surprise or any(c.declared and c.side == actor.side for c in fight.people.values()):
        return None
    weapon, enemies = actor.in_hand.weapon, _in_sight(fight, actor)
    if len(enemies) < 2:
        return None
    foes = [_foe(fight, actor, enemy) for enemy in enemies]
    if not reaches(weapon, foes[0][0]):
        return None
    arc = fight.ground.arc_toward(actor, enemies[0], fight.rules.arc)
    dexterity, skill = actor.score(DEX), actor.skill(weapon)
    worths = [
        _worth(weapon, dexterity, skill, AUTO.name, 1, foe)
        for enemy, foe in zip(enemies, foes, strict=True)
        if fight.ground.covers(arc, enemy) and yet_to_act(fight, enemy) and _threatens(enemy, foe[0])
    ]
    attack = _best_attack(fight, actor, enemies[:_CONSIDERED], tuple(foes[:_CONSIDERED]), 0)[0]
    if len(worths) > 1 and sum(worths) * _FIRST_STRIKE > max(attack, _GOOD_ENOUGH):
        return Action("suppress", (enemies[0].id,))
    return None


def _threatens(enemy: Fighter, band: int) -> bool:
    held = enemy.in_hand
    return not (enemy.routed or held.empty) and reaches(held.weapon, band)

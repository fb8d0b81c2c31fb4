"""How the program plays a combatant."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from affray.engine.actions import Action, plan
from affray.engine.modifiers import net
from affray.errors import Illegal
from affray.rules.sr6 import edge
from affray.rules.sr6.attacks import BOTH, SWING, USUAL
from affray.rules.sr6.carried import Carried, Fitted
from affray.rules.sr6.economy import MAJOR, price
from affray.rules.sr6.gear import band_at
from affray.rules.sr6.runner import Figures, Runner, ShadowFight
from affray.rules.sr6.sheet import Sheet
from affray.rules.sr6.strikes import attack_pool

_DONE = Action("done")
_NARROW = ("hv-burst", "burst", "sa", "ss")


def standard(fight: ShadowFight, actor: Runner) -> Action:
    """The first sound action that is legal."""
    if price(actor, MAJOR) and (enemies := fight.enemies(actor)):
        for action in _candidates(fight, actor, enemies):
            try:
                plan(fight, actor, action)
            except Illegal:
                continue
            return action
    return _DONE


@lru_cache(maxsize=4096)
def _pool(sheet: Sheet, figures: Figures, fitted: Fitted) -> int:
    return net(attack_pool(sheet, figures, [fitted]))


def _usable(carried: Carried) -> bool:
    return not carried.magazine or bool(carried.magazine.loaded) or carried.magazine.spare != 0


def _candidates(fight: ShadowFight, actor: Runner, enemies: Sequence[Runner]) -> Iterator[Action]:
    carried = next((c for c in actor.weapons if _usable(c)), fight.rules.unarmed)
    if carried is not fight.rules.unarmed and carried is not actor.weapons[0]:
        yield Action("draw", weapons=(carried.name,))
    pool = _pool(actor.sheet, actor.figures, carried.fitted) - actor.body.penalty
    if pool < 1:
        yield Action("surrender")
    if carried.magazine and not carried.magazine.loaded:
        yield Action("reload")
    reach = carried.fitted.weapon.ar
    near = [c for c in enemies[:6] if reach[band_at(fight.ground.distance(actor, c))] is not None]
    if not near:
        if actor.minors:
            yield Action("move", (enemies[0].id,))
        yield Action("sprint", (enemies[0].id,))
        yield Action("move", (enemies[0].id,))
        return
    # The worst hurt first, and as many as leave each share a match for their defense.
    near.sort(key=lambda c: -c.body.penalty)
    ids = tuple([c.id for c in near])
    shares = pool // (near[0].figures.reaction + near[0].figures.intuition)
    if carried.magazine:
        yield from _gunfire(fight, actor, carried, ids, shares)
    else:
        for count in range(min(len(ids), shares - 1), 1, -1):
            yield Action(SWING, ids[:count], (BOTH,) if actor.two_weapons and shares > 2 * count else ())
        if actor.two_weapons and shares > 2:
            yield Action(SWING, ids[:1], (BOTH,))
        yield Action(SWING, ids[:1])
    yield Action(USUAL, ids[:1])
    if actor.cover:
        yield Action("cover", words=("0",))


def _gunfire(fight: ShadowFight, actor: Runner, gun: Carried, ids: tuple[str, ...], shares: int) -> Iterator[Action]:
    loaded = gun.magazine.loaded if gun.magazine else 0
    able = [name for name in fight.rules.modes_of(gun.fitted) if fight.rules.modes[name].rounds <= loaded]
    narrow = [name for name in _NARROW if name in able]
    if len(ids) > 1:
        pairs = [Action(name, ids[:2]) for name in ("hv-wide", "wide") if name in able]
        if actor.two_weapons and narrow:
            pairs.insert(0, Action(narrow[0], ids[:2], (BOTH,)))
        if pairs and edge.purse_of(fight, actor).points >= edge.COSTS[edge.ANTICIPATION]:
            yield from (Action(a.name, a.targets, (*a.words, edge.ANTICIPATION)) for a in pairs)
        if shares > 1:
            count = min(len(ids), shares)
            yield from (
                Action(name, ids[:count]) for name in ("fa", "hv-fa") if name in able and (count > 2 or not pairs)
            )
            yield from pairs
    yield from (Action(name, ids[:1]) for name in narrow)

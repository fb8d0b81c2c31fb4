"""Electronic sights on one gun (traveller-gear.md, "Sights and goggles")."""

from msgspec.structs import replace

from affray.engine.effects.expressions import READ
from affray.engine.effects.rule import ActiveEffect, ActiveEffects, Effect
from affray.names import fold
from affray.rules.classic.fighter import Fighter
from affray.rules.classic.gear.carried import ELECTRONIC_SIGHTS

_FITTED = f"{ELECTRONIC_SIGHTS} on "


def with_fitted_sights(c: Fighter, sights: Effect) -> ActiveEffects:
    """Their effects, with that of the sights for each kind of gun that has them, and for that alone."""
    effects = [active for active in c.effects if not active.effect.name.startswith(_FITTED)]
    for gun in dict.fromkeys(carried.weapon.name for carried in c.weapons if ELECTRONIC_SIGHTS in carried.fittings):
        is_that_gun = ("==", (READ, "weapon"), fold(gun))
        rules = tuple([replace(rule, when=("and", is_that_gun, rule.when)) for rule in sights.rules])
        effects.append(ActiveEffect(replace(sights, name=_FITTED + gun, rules=rules)))
    return tuple(effects)

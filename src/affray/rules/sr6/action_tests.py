"""Tests that are no attack throw or defense: a pool, its throw, and any Edge spent on it."""

from functools import lru_cache

from affray.dice.notation import MOST_DICE
from affray.engine.modifiers import Modifiers, itemize, modifiers, net
from affray.engine.questions import Throw
from affray.engine.table import Table
from affray.engine.words import Words
from affray.names import counted
from affray.rules.sr6 import edge
from affray.rules.sr6.characters.runner import Runner, ShadowFight
from affray.rules.sr6.edge import ASK, NONE, EligibleThrow
from affray.rules.sr6.pools import Detailed, Exploding, Hits, PoolResult, Reading, dice, pool_throw, throw_pools


def pool_of(c: Runner, *names: str) -> Modifiers:
    """Attributes and skills, by the names on the sheet."""
    return modifiers(*[(name, c.attribute(name.lower()) or c.sheet.rank(name)) for name in names])


def size(pool: Modifiers) -> int:
    return max(0, min(net(pool), MOST_DICE))


@lru_cache(maxsize=1 << 10)
def chance_of_hits(count: int, needed: int) -> float:
    if not count:
        return float(needed < 1)
    return sum([chance for result, chance in dice(count).outcomes if result.hits >= needed])


def throw_for(
    who: str, pool: Modifiers, kind: str, about: Words, needed: int = 0, reading: Reading = Hits
) -> Throw[PoolResult] | None:
    needs = ("needs {}", counted(needed, "hit")) if needed > 0 else ()
    return pool_throw(who, size(pool), kind, ("{} ({})", about, itemize(pool)), reading, needs)


def hits_with_edge(
    fight: ShadowFight,
    c: Runner,
    pool: Modifiers,
    kind: str,
    about: Words,
    table: Table,
    spend: str = ASK,
    needed: int = 0,
) -> int:
    """`spend` is ASK, NONE, BOOST once that is paid for, or the spend to make if the throw allows it."""
    may_spend = spend not in (NONE, edge.BOOST) and edge.to_spend(fight, c) > 0
    reading = Exploding if spend == edge.BOOST else Detailed if may_spend else Hits
    (result,) = throw_pools([throw_for(c.id, pool, kind, about, needed, reading)], table)
    if may_spend and result.dice:
        eligible = EligibleThrow(result, about, about, max(0, needed - result.hits) if needed > 0 else None)
        if (chosen := edge.choose_spend(fight, c, [eligible], spend, table)).cost:
            result = edge.spend_edge(fight, c, chosen, eligible, table)
    return result.hits

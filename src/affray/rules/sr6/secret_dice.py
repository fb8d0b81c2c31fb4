"""Dice that an NPC's secret adds to a PC's pool, or takes from it (sr6.md, "Rulings on secrets")."""

from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import accumulate, count
from math import comb

from affray.dice.readings import Dice, Faces
from affray.engine.questions import REFEREE, Throw
from affray.engine.table import Table
from affray.engine.words import Words, private
from affray.names import counted
from affray.rules.sr6.characters.runner import Runner
from affray.rules.sr6.pools import Exploding, Hits, PoolResult, dice, dice_words, tell

_AGAIN = -1


def has_secrets_from(c: Runner, attacker: Runner) -> bool:
    return attacker.role == "pc" and c.role != "pc"


def to_the_referee(npc: str, secret: int) -> Words:
    """Beside the prompt for the dice that the player knows of."""
    deed = "adds" if secret > 0 else "strikes out"
    return private(npc, ("the program then {} {}, in secret", deed, dice_words(abs(secret)))) if secret else ()


class Lot(Dice[int]):
    """Picks some dice of a pool, every set as likely as another, and is read for the hits among them."""

    def __init__(self, pool: int, hits: int, picked: int) -> None:
        self._sets = [comb(hits, lost) * comb(pool - hits, picked - lost) for lost in range(min(hits, picked) + 1)]
        self._all = comb(pool, picked)
        super().__init__(next(n for n in count(1) if 6**n >= self._all), self._read)

    def _read(self, faces: Faces) -> int:
        """The faces are a number in base 6. The highest few would favor some sets, and are thrown again."""
        number = reduce(lambda so_far, face: so_far * 6 + face - 1, faces, 0)
        which = number // (6**self.count // self._all)
        return bisect(list(accumulate(self._sets)), which) if which < self._all else _AGAIN

    def _weigh(self) -> Sequence[tuple[int, float]]:
        return [(lost, sets / self._all) for lost, sets in enumerate(self._sets) if sets]

    def _listable(self) -> bool:
        return True


_lot = lru_cache(maxsize=1 << 10)(Lot)


def secret_hits(secret: int, thrown: PoolResult, explodes: bool, about: Words, table: Table) -> int:
    """The hits that so many dice more or fewer add to a throw, as it was before any Edge was spent on it."""
    if secret > 0:
        return _added(secret, explodes, ("{} in secret, for {}", dice_words(secret), about), table)
    if not (secret and thrown.hits):
        return 0
    if -secret >= thrown.dice:
        return -thrown.hits
    lot = _lot(max(thrown.dice, thrown.hits), thrown.hits, -secret)
    why = ("lots to strike out {} in secret, from {}", dice_words(-secret), about)
    while (lost := table.throw(Throw(REFEREE, lot, "lots", why, _lost, secret=True))) == _AGAIN:
        pass
    return -lost


def _added(more: int, explodes: bool, why: Words, table: Table) -> int:
    hits = 0
    while more:
        reading = dice(more, Exploding if explodes else Hits)
        result = table.throw(Throw(REFEREE, reading, "secret dice", why, tell, secret=True))
        hits, more = hits + result.hits, result.sixes
    return hits


def _lost(hits: int) -> Words:
    return ("drawn again",) if hits == _AGAIN else ("{} lost", counted(hits, "hit") if hits else "no hits")

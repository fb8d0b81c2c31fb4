"""What the tactics need from a game: what someone could do about one enemy, and what each thing is worth."""

from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import astuple

from affray.engine.actions import Action
from affray.engine.fight import AnyFight, C

F = TypeVar("F", bound=AnyFight)
Points = tuple[tuple[int, float], ...]  # what one throw does, by chance; the rest of the time it does nothing

DONE, FLEE, RELOAD = Action("done"), Action("flee"), Action("reload")
WOUNDING = 0.5  # a wound that drops nobody, against its share of one that does


class Idea(Struct):
    """Something to do about one enemy. An attack's action leaves its targets out, and any other names only them."""

    worth: float  # in enemies put down. For a move or a reload, what it leads to, less for the wait
    action: Action
    spends: float = 0.0  # the share of that worth which its ammunition costs
    among: int = 1  # how many targets the attack is shared among
    spills: bool = False  # it also catches the target's neighbors
    moves: bool = False


class Tactician(Generic[C, F]):
    """As it stands, it makes the usual attack on the nearest enemy that it can.

    A simulation remembers ideas and plans by `own`, `seen`, `need` and `scene`.
    So these must hold all that `ideas` and an attack's plan read and that a fight can change, besides what
    `engine.memo` takes from every combatant and from the neighbors of an attack that `spills`.
    """

    watch_verb = "watch"  # the action that covers a square of the map

    def own(self, fight: F, actor: C) -> Hashable:
        return astuple(actor)

    def seen(self, fight: F, enemy: C) -> Hashable:
        return astuple(enemy)

    def need(self, enemy: C) -> Hashable:
        """What it takes to put them down, in few enough steps to be worth remembering. Plans do not read it."""
        return None

    def scene(self, fight: F, actor: C, action: Action) -> Hashable:
        """Whatever else the plan of an attack reads. None if that is too much to remember it by."""
        return None

    def ideas(self, fight: F, actor: C, enemy: C, manner: str) -> Iterable[Idea]:
        """An attack may turn out to be illegal, and is then passed over. Any other action must be legal."""
        return [Idea(1.0, Action(fight.rules.usual_attack))]

    def routine(self, fight: F, actor: C) -> Action | None:
        """What needs no weighing, such as ending a turn that is used up. If it is illegal, it is passed over."""
        return None

    def can_flee(self, actor: C) -> bool:
        return False

    def vigor(self, c: C) -> float:
        """From 1 unhurt to 0 down."""
        share: float = min(gauge.now / gauge.full for gauge in c.body.gauges())
        return share

    def wait(self, fight: F, actor: C, enemies: Sequence[C]) -> Action:
        """The best use of a turn with no attack to make, and no moving."""
        return DONE

    def can_watch(self, fight: F, actor: C, enemies: Sequence[C]) -> bool:
        """Whether it would do any good to cover a door now."""
        return False

    def backed(self, fight: F, actor: C, action: Action) -> Action:
        """The chosen action, with any help that does not bear on the choice."""
        return action


@lru_cache(maxsize=1 << 13)
def toll(throws: tuple[Points, ...], need: int) -> float:
    """The chance that some throws add up to `need` points, with some credit for less."""
    short = [1.0] + [0.0] * (need - 1)  # the chance of each total that is not enough
    for throw in throws:
        missed = 1 - sum([chance for _, chance in throw])
        before, short = short, [chance * missed for chance in short]
        for points, chance in throw:
            for had in range(need - points):
                short[had + points] += before[had] * chance
    return max(0.0, 1 - sum([chance * (1 - WOUNDING * had / need) for had, chance in enumerate(short)]))

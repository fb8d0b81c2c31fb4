"""What a rule reads from six-sided dice. The less it reads, the fewer outcomes the odds must follow."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import cache, cached_property
from itertools import chain, combinations_with_replacement, islice, product
from math import factorial, prod
from typing import Generic, TypeVar

from affray.errors import Illegal, Malformed

T = TypeVar("T", bound=Hashable)
Faces = tuple[int, ...]
SIDES = range(1, 7)

_TABULATED = 4  # up to this many dice, one draw from a list beats a draw for each die


class Dice(Generic[T]):
    """Some dice and how they are read. Build each once (`functools.cache`), since it keeps its tables."""

    shorthand_help = ""

    def __init__(self, count: int, read: Callable[[Faces], T], colors: Sequence[str] = ()) -> None:
        self.count = count
        self.read = read
        self._ways = 6**count
        self.colors = tuple(colors)  # what each die is for, where they differ

    @cached_property
    def _every(self) -> list[T]:
        return [self.read(faces) for faces in product(SIDES, repeat=self.count)]

    @cached_property
    def outcomes(self) -> Sequence[tuple[T, float]]:
        """Each result with its chance."""
        return self._weigh()

    def _weigh(self) -> Sequence[tuple[T, float]]:
        return [(result, ways / 6**self.count) for result, ways in Counter(self._every).items()]

    def draw(self, random: Callable[[], float]) -> T:
        if self.count <= _TABULATED:
            return self._every[int(random() * self._ways)]
        return self.read(tuple([int(random() * 6) + 1 for _ in range(self.count)]))

    def typed_for(self, result: T, random: Callable[[], float]) -> str:
        """Faces that give a result which was drawn without any, each set as likely as it should be."""
        while not self._shows(faces := tuple([int(random() * 6) + 1 for _ in range(self.count)]), result):
            pass
        return " ".join(map(str, faces))

    def _shows(self, faces: Faces, result: T) -> bool:
        return self.read(faces) == result

    def shorthand(self, text: str) -> T:
        """Read a result typed in place of the faces, such as `=7`."""
        raise Malformed(f'"{text}" will not do here: this throw needs its faces, each from 1 to 6.')


class Total(Dice[int]):
    shorthand_help = "=7 for a total"

    def __init__(self, count: int) -> None:
        super().__init__(count, sum)

    def _weigh(self) -> Sequence[tuple[int, float]]:
        ways = [1]
        for _ in range(self.count):
            ways = [sum(ways[max(0, i - 5) : i + 1]) for i in range(len(ways) + 5)]
        return [(self.count + i, n / 6**self.count) for i, n in enumerate(ways)]

    def shorthand(self, text: str) -> int:
        if not (text.startswith("=") and text[1:].isdecimal()):
            raise Malformed(f'"{text}" is not dice. Type each face, from 1 to 6, or a total such as =7.')
        if not self.count <= int(text[1:]) <= 6 * self.count:
            raise Illegal(f"{self.count}D makes from {self.count} to {6 * self.count}, not {text[1:]}.")
        return int(text[1:])


class Pool(Dice[Faces]):
    """Every face, for a rule that does not care about their order within a group."""

    def __init__(self, groups: Sequence[tuple[str, int]]) -> None:
        colors = [color for color, size in groups for _ in range(size)]
        super().__init__(len(colors), tuple, colors if any(colors) else ())
        self._sizes = [size for _, size in groups]

    def _in_order(self, faces: Faces) -> Faces:
        rest = iter(faces)
        return tuple([face for size in self._sizes for face in sorted(islice(rest, size))])

    @cached_property
    def _every(self) -> list[Faces]:
        return list(map(self._in_order, product(SIDES, repeat=self.count)))

    def draw(self, random: Callable[[], float]) -> Faces:
        """Each group in order, so that throws which come to the same are equal."""
        return super().draw(random) if self.count <= _TABULATED else self._in_order(super().draw(random))

    def typed_for(self, result: Faces, random: Callable[[], float]) -> str:
        return " ".join(map(str, result))

    def _weigh(self) -> Sequence[tuple[Faces, float]]:
        return [
            (tuple(chain.from_iterable(hands)), prod(map(_orders, hands)) / 6**self.count)
            for hands in product(*(combinations_with_replacement(SIDES, size) for size in self._sizes))
        ]


def _orders(hand: Faces) -> int:
    return factorial(len(hand)) // prod(factorial(hand.count(face)) for face in set(hand))


@cache
def total(count: int) -> Total:
    return Total(count)


@cache
def pool(*groups: tuple[str, int]) -> Pool:
    return Pool(groups)

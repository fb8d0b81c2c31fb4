"""Where everyone stands. Rules ask a `Ground`, and never look inside a place."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol, TypeVar

from affray.values import Shared, Value

Place = Any  # immutable; what it holds is the ground's own business


class Figure(Protocol):
    id: str
    side: str
    group: str
    place: Place


F = TypeVar("F", bound=Figure)


class Spot(Value, frozen=True):
    """What a watch or a suppression covers. Only the referee can trigger one that has a label alone."""

    side: str = ""
    group: str = ""
    person: str = ""
    label: str = ""


class Ground(Shared, frozen=True):
    def read_place(self, raw: object) -> Place:
        raise NotImplementedError

    def describe(self, place: Place) -> str:
        raise NotImplementedError

    def distance(self, a: Figure, b: Figure) -> float:
        """In metres."""
        raise NotImplementedError

    def sees(self, a: Figure, b: Figure) -> bool:
        raise NotImplementedError

    def neighbors(self, target: Figure, others: Iterable[F]) -> list[F]:
        """Those of `others` who are next to the target, likeliest to be caught first."""
        raise NotImplementedError

    def in_arc(self, firer: Figure, targets: Sequence[Figure], degrees: float) -> bool:
        raise NotImplementedError

    def route_to(self, mover: Figure, goal: Figure, metres: float, gap: float) -> tuple[Place, ...]:
        """The places passed in going up to `metres`, stopping `gap` short. Triggers are checked at each."""
        raise NotImplementedError

    def route_away(self, mover: Figure, threat: Figure, metres: float) -> tuple[Place, ...]:
        raise NotImplementedError

    def spot_around(self, target: Figure) -> Spot:
        raise NotImplementedError

    def arc_toward(self, firer: Figure, target: Figure, degrees: float) -> Spot:
        """What an arc of that width covers, centered on the target."""
        return self.spot_around(target)

    def covers(self, spot: Spot, figure: Figure) -> bool:
        raise NotImplementedError

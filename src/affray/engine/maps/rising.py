"""The fallen take up no room on a map, so one who gets up may find their square taken."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from affray.engine.characters.roster import make_room
from affray.engine.combatant import Combatant
from affray.engine.fight import Stage, Stages
from affray.engine.hooks import EngineFight
from affray.engine.questions import REFEREE
from affray.engine.table import Table
from affray.errors import Illegal


class Rise(Stage, frozen=True):
    """Any of them who now stands on someone else's square goes to the nearest free one."""

    fallen: tuple[str, ...]

    def run(self, fight: EngineFight, table: Table) -> Stages:
        if risen := [fight[who] for who in self.fallen if fight[who].standing]:
            make_room_or_share(fight, risen)
        return ()


def make_room_or_share(fight: EngineFight, people: Sequence[Combatant]) -> None:
    """Ruling: in a room with no free square, they share one."""
    with suppress(Illegal):
        make_room(fight, people)


def fallen_on_the_map(fight: EngineFight) -> tuple[str, ...]:
    """Those who are down or captive, or who have left."""
    return tuple([c.id for c in fight.people.values() if c.down or c.left or c.captive]) if fight.ground.mapped else ()


def with_room_to_rise(stages: Iterable[Stage], fallen: tuple[str, ...]) -> Stages:
    """For stages that may bring some of the `fallen` up."""
    if not fallen:
        return tuple(stages)
    rise = Rise(REFEREE, fallen)
    return tuple([each for stage in stages for each in (stage, rise)])

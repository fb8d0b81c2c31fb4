"""What the editions share on the table: healing points to hand out, and hits on the body chart."""

from collections.abc import Iterable, Mapping, Sequence

from affray.engine.events import Event
from affray.engine.forms import Board, Located, Piece, Put, board
from affray.engine.words import mentioned
from affray.names import counted
from affray.rules.traveller.gear.armor import Armor
from affray.rules.traveller.gear.body_chart import bundled_chart
from affray.rules.traveller.healing import STAT_NAMES, Mending, StatsChoice
from affray.rules.traveller.upp import PHYSICAL, Stats

_PARTS = {place.name: place.zone for row in bundled_chart().rows for place in row}


def by_name(stats: Stats) -> dict[str, int]:
    return dict(zip(STAT_NAMES, stats, strict=True))


def armored_parts(worn: Iterable[Armor]) -> dict[str, str]:
    layers = {part: [armor.name for armor in worn if zone in armor.covers] for part, zone in _PARTS.items()}
    return {part: " and ".join(names) for part, names in layers.items() if names}


def located_by(event: Event) -> Located | None:
    """Reads back what `Aim.throw` logs: its purpose ends with the hit, and its result with the part."""
    if not event.thrown or "aspect" not in event.thrown.colors:
        return None
    label = event.words[-1][-1]
    return next((Located(who, event.thrown.result[-1], label) for who in mentioned(label)), None)


class PointsBoard(Board[Stats]):
    """Single points, each put on a stat."""

    def __init__(self, choice: StatsChoice, before: Stats, pieces: Sequence[Piece]) -> None:
        self.choice, self.before, self.pieces = choice, before, pieces

    def puts(self, option: Stats) -> list[Put]:
        return [
            Put(path=(STAT_NAMES[stat],)) for stat in PHYSICAL for _ in range(abs(option[stat] - self.before[stat]))
        ]

    def leaves(self, option: Stats) -> Mapping[str, int]:
        return by_name(option)


class MendingBoard(PointsBoard):
    def spell(self, puts: Sequence[Put]) -> str:
        homes = [put.path[0] for put in puts]
        return self.choice.spell(tuple(now + homes.count(name) for name, now in by_name(self.before).items()))


@board.register
def _mending_board(choice: Mending) -> MendingBoard:
    body = choice.body
    wounded = tuple(STAT_NAMES[stat] for stat in PHYSICAL if body.stats[stat] < body.full[stat])
    laid_out = MendingBoard(choice, body.stats, [Piece(0, "healing", homes=wounded)] * choice.points)
    laid_out.title = ("{@} heals {}", choice.who, counted(choice.points, "point"))
    return laid_out

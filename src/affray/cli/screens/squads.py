"""A squad as one line of the roster."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from affray.engine.conditions import UNHURT
from affray.session.views.view import Row

_IN_THE_FIGHT = ("acting", "waiting", "done")


def with_squads_merged(rows: Sequence[Row]) -> list[Row]:
    lines: dict[object, list[Row]] = {}
    for row in rows:
        lines.setdefault((row.side, row.squad, row.hidden) if row.squad else row.id, []).append(row)
    return [_merged(members) if len(members) > 1 else members[0] for members in lines.values()]


def _merged(members: list[Row]) -> Row:
    """The range and gear are those of the member whose turn comes first."""
    standing = [row for row in members if row.status in _IN_THE_FIGHT]
    first = min(standing, key=lambda row: _IN_THE_FIGHT.index(row.status), default=members[0])
    states = Counter(row.condition if row.status in (*_IN_THE_FIGHT, "down") else row.status for row in members)
    shared = [note for note in first.notes if all(note in row.notes for row in standing)]
    counts = [f"{count} {state}" for state, count in states.items() if len(states) > 1 or state != UNHURT]
    return replace(
        first,
        name=f"{first.squad} x{len(members)}",
        stats=f"{len(standing)} up",
        condition="" if counts else UNHURT,
        notes=(*counts, *shared),
    )

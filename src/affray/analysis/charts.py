"""Charts as inline SVG.

Each fills the width that it is given and keeps its text at true size. The text takes the color of the page.
"""

from collections.abc import Iterable, Mapping, Sequence
from html import escape

from affray.analysis.simulation import Share, Simulation
from affray.analysis.summaries import event_names
from affray.analysis.tally import ALL_DOWN, ALL_PCS_DOWN, OUT_OF_TIME, PC_DIES
from affray.engine.conditions import CONDITIONS
from affray.names import percent

SIDE_COLORS = ("#2f74c0", "#d9822b", "#8a63b8", "#2a9d8f", "#b5527d", "#8c7a3e")
GRAY, RED = "#8b929c", "#c0392b"
CONDITION_COLORS = dict(
    zip(CONDITIONS, ("#5aa469", "#b9d48b", "#f2d06b", "#ee9a55", "#d1493f", "#7a1f3d"), strict=True)
)
_DARK = ("serious", "dead")
_MOST_COLUMNS = 16

Bar = tuple[str, Share, str]  # label, chance, color


def _svg(title: str, height: float, parts: Iterable[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{escape(title)}" width="100%" '
        f'height="{height:g}" font-size="13" fill="currentColor" style="display:block">{"".join(parts)}</svg>'
    )


def _rect(x: float, y: float, width: float, height: float, fill: str, tip: str = "", more: str = "") -> str:
    """Across is a share of the width, and down is in pixels."""
    place = f'x="{x:.3%}" y="{y:.1f}" width="{width:.3%}" height="{height:.1f}"'
    return f'<rect {place} fill="{fill}" {more}>{f"<title>{escape(tip)}</title>" if tip else ""}</rect>'


def _text(x: float, y: float, text: str, anchor: str = "start", more: str = "") -> str:
    return f'<text x="{x:.3%}" y="{y:.1f}" text-anchor="{anchor}" {more}>{escape(text)}</text>'


def _line(x1: float, y1: float, x2: float, y2: float, more: str = "") -> str:
    return f'<line x1="{x1:.3%}" y1="{y1:.1f}" x2="{x2:.3%}" y2="{y2:.1f}" stroke="currentColor" {more}/>'


def _short(label: str, most: int = 34) -> str:
    return label if len(label) <= most else f"{label[: most - 1]}\u2026"


def bars(title: str, rows: Sequence[Bar], mark: float | None = None) -> str:
    """Chances from 0 to 100%, each with its interval. `mark` is a chance to aim at."""
    parts = []
    for index, (label, share, color) in enumerate(rows):
        y = 44 * index
        tip = f"{label}: {percent(share.p)} ({percent(share.low)} to {percent(share.high)})"
        parts += [
            _text(0, y + 14, _short(label, 40)),
            _text(1, y + 14, percent(share.p), "end", 'font-weight="600"'),
            _rect(0, y + 20, 1, 14, "currentColor", tip, 'opacity=".08" rx="3"'),
            _rect(0, y + 20, share.p, 14, color, tip, 'rx="3"'),
            _line(share.low, y + 27, share.high, y + 27),
            *(_line(end, y + 23, end, y + 31) for end in (share.low, share.high)),
        ]
        if mark is not None:
            parts.append(_line(mark, y + 17, mark, y + 37, 'stroke-width="2" stroke-dasharray="3 2"'))
    return _svg(title, 44 * len(rows) - 4, parts)


def side_colors(sides: Iterable[str]) -> dict[str, str]:
    return {side: SIDE_COLORS[index % len(SIDE_COLORS)] for index, side in enumerate(sides)}


def wins_chart(result: Simulation) -> str:
    rows = [(side, result.wins[side], color) for side, color in side_colors(result.wins).items()]
    draws = [(event_names(result)[draw], share, GRAY) for draw, share in result.draws.items() if share.p]
    return bars("Chance to win", rows + draws)


def risks_chart(result: Simulation) -> str:
    return bars("Risk to the PCs", [(event_names(result)[event], share, RED) for event, share in result.pcs.items()])


def measure_colors(names: Iterable[str]) -> dict[str, str]:
    """For the chances that variants are compared by."""
    return side_colors(names) | {PC_DIES: RED, ALL_PCS_DOWN: RED, ALL_DOWN: GRAY, OUT_OF_TIME: GRAY}


def departures(ran: float, prisoner: float) -> str:
    return ", ".join(f"{word} {percent(share)}" for word, share in (("fled", ran), ("captive", prisoner)) if share)


def conditions_chart(result: Simulation) -> str:
    """How each combatant ends the fight."""
    return stacks(
        "Condition at the end",
        [(name, departures(c.ran, c.prisoner), c.conditions) for name, c in result.combatants.items()],
    )


def stacks(title: str, rows: Sequence[tuple[str, str, Mapping[str, float]]]) -> str:
    """For each label and remark, the six conditions side by side."""
    parts = []
    for index, (condition, color) in enumerate(CONDITION_COLORS.items()):
        parts += [_rect(index / 6, 0, 1 / 6, 6, color), _text((index + 0.5) / 6, 21, condition, "middle")]
    for index, (label, remark, conditions) in enumerate(rows):
        x, y = 0.0, 34 + 44 * index
        parts += [_text(0, y + 14, _short(label)), _text(1, y + 14, remark, "end", 'opacity=".7"')]
        for condition, chance in conditions.items():
            if chance:
                tip = f"{label}: {condition} {percent(chance)}"
                parts.append(_rect(x, y + 20, chance, 18, CONDITION_COLORS[condition], tip))
            if chance >= 0.085:
                ink = f'font-size="11" pointer-events="none" fill="{"#fff" if condition in _DARK else "#1c1f24"}"'
                parts.append(_text(x + chance / 2, y + 33, f"{chance:.0%}", "middle", ink))
            x += chance
    return _svg(title, 34 + 44 * len(rows), parts)


def length_bands(result: Simulation) -> dict[str, float]:
    """The share of fights by their length, in a few equal bands. The last takes in the long tail."""
    first, top = min(result.rounds), result.rounds_within(0.995)
    width = -(-(top - first + 1) // _MOST_COLUMNS)
    bands = {}
    for low in range(first, top + 1, width):
        high = low + width - 1 if low + width <= top else max(result.rounds)
        label = f"{low}+" if high >= low + width else f"{low}-{high}" if high > low else str(low)
        bands[label] = sum(share for length, share in result.rounds.items() if low <= length <= high)
    return bands


def rounds_chart(result: Simulation) -> str:
    """The spread of fight length."""
    bands = length_bands(result)
    width, tallest = 1 / max(len(bands), 6), max(bands.values())
    every = 1 if len(bands) * max(map(len, bands)) <= 48 else 2 if len(bands) * max(map(len, bands)) <= 90 else 3
    parts = [_line(0, 140.5, 1, 140.5, 'opacity=".3"')]
    for index, (label, share) in enumerate(bands.items()):
        height, middle = 120 * share / tallest, (index + 0.5) * width
        tip = f"{label} rounds: {percent(share)}"
        parts.append(_rect((index + 0.08) * width, 140 - height, 0.84 * width, height, SIDE_COLORS[0], tip, 'rx="2"'))
        if share >= 0.005:
            parts.append(_text(middle, 135 - height, f"{share:.0%}", "middle", 'font-size="10" opacity=".75"'))
        if (len(bands) - 1 - index) % every == 0:
            parts.append(_text(middle, 157, label, "middle", 'font-size="12"'))
    return _svg("Length in rounds", 162, parts)

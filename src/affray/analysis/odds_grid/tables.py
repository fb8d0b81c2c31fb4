"""An odds grid in rows, columns and words, for the terminal, a page and a spreadsheet."""

import re
from collections.abc import Callable, Iterator
from itertools import product

from msgspec import Struct

from affray.analysis.odds import Odds, sampling_error
from affray.analysis.odds_grid.cells import Cell, OddsGrid
from affray.analysis.summaries import csv_text
from affray.engine.attacks.branching import mean
from affray.engine.conditions import CONDITIONS
from affray.engine.modifiers import itemize
from affray.names import listed


class Measure(Struct):
    name: str
    note: str
    size: Callable[[Odds], float]
    words: Callable[[Odds], str]
    chance: bool = True  # its size is from 0 to 1


def _damage(odds: Odds) -> float:
    return sum(mean(odds.targets[name].damage) for name in odds.aimed_at)


STOPPED = Measure(
    "Stopped",
    "The chance that the target is out, serious or dead, or gives up.",
    lambda odds: odds.stopped / max(1, len(odds.aimed_at)),
    lambda odds: odds.of_targets(odds.stopped),
)
TO_HIT = Measure(
    "To hit",
    "The chance that each throw succeeds, harmful or not.",
    lambda odds: sum(odds.hits) / len(odds.hits),
    lambda odds: odds.hit_words,
)
DEAD = Measure(
    "Dead",
    "The chance that the target is killed.",
    lambda odds: odds.dead / max(1, len(odds.aimed_at)),
    lambda odds: odds.of_targets(odds.dead),
)
DAMAGE = Measure(
    "Damage", "What gets past armor on average, with a miss as 0.", _damage, lambda odds: f"{_damage(odds):.1f}", False
)
MEASURES = (STOPPED, TO_HIT, DEAD, DAMAGE)


class Panel(Struct):
    """The first name varies down it and the second across. Each mix of the others has a panel."""

    title: str
    down: str
    across: str
    columns: list[str]
    rows: list[tuple[str, list[Cell]]]


def panels(grid: OddsGrid) -> list[Panel]:
    down, across = [*grid.vary, "", ""][:2]
    others = list(grid.vary)[2:]
    rows, columns = _headings(grid, down), _headings(grid, across)
    mixes = list(product(*(grid.vary[name] for name in others)))
    found = []
    for index, mix in enumerate(mixes):
        cells = grid.cells[index :: len(mixes)]
        lines = [(row, cells[n * len(columns) :][: len(columns)]) for n, row in enumerate(rows)]
        found.append(Panel(_pairs(dict(zip(others, mix, strict=True))), down, across, columns, lines))
    return found


def _headings(grid: OddsGrid, name: str) -> list[str]:
    """A name's values. An action is headed as the game's players call it."""
    verbs = next(cell.attack.matchup.fight.rules.verbs for cell in grid.cells if cell.attack)
    labels = {verb.name: verb.label for verb in verbs.values()} if name == "action" else {}
    return [labels.get(value) or value for value in grid.vary.get(name, [""])]


def _pairs(values: dict[str, object] | dict[str, str]) -> str:
    return ", ".join(f"{name} {value}" for name, value in values.items())


def title(grid: OddsGrid) -> str:
    matchup = next(cell.attack.matchup for cell in grid.cells if cell.attack)
    targets = dict.fromkeys(name for cell in grid.cells if cell.odds for name in cell.odds.aimed_at)
    return f"{matchup.attacker.name} attacks {listed(targets)}".strip()


def setting(grid: OddsGrid) -> str:
    """What every cell has in common."""
    fights = [cell.attack.matchup.fight for cell in grid.cells if cell.attack]
    given = {"range": grid.attack.range, "dm": grid.attack.dm and f"{grid.attack.dm:+}"}
    fixed: dict[str, object] = {name: value for name, value in given.items() if value and name not in grid.vary}
    fixed |= {name: value for name, value in grid.changes.items() if name != "rules"}
    rules = listed(dict.fromkeys(fight.rules.title for fight in fights))
    return ", ".join(filter(None, (fights[0].title, rules, _pairs(fixed))))


def reasons(grid: OddsGrid) -> dict[str, int]:
    """Why cells are illegal, each with the number that they refer to it by."""
    distinct = dict.fromkeys(str(cell.refusal) for cell in grid.cells if cell.refusal)
    return {reason: number for number, reason in enumerate(distinct, 1)}


def notes(grid: OddsGrid) -> list[str]:
    """What the cells assume, and why any is illegal or sampled."""
    worked = [(cell.odds, cell.attack.matchup.fight.rules) for cell in grid.cells if cell.odds and cell.attack]
    found = [f"({number}) {reason}" for reason, number in reasons(grid).items()]
    if actions := list(dict.fromkeys(odds.action for odds, _ in worked)):
        found.append(f"Action: {'; '.join(actions[:6])}{'; and others' if actions[6:] else ''}.")
    for odds, rules in worked:
        defense = f"Defense: {odds.defense} ({rules.forecaster.defenses[odds.defense]})."
        if odds.exact:
            found.append(f"Exact{'' if all(each.exact for each, _ in worked) else ' unless marked ~'}. {defense}")
        else:
            fewest = min(each.samples for each, _ in worked if each.samples)
            found.append(f"Sampled, since exact odds would take too long: {sampling_error(fewest)}. {defense}")
    if caught := dict.fromkeys(name for odds, _ in worked for name in odds.targets if name not in odds.aimed_at):
        found.append(f"Some of these may also harm {listed(caught)}, which is not counted here.")
    if not grid.pending:
        found += [f"Changing {name} makes no difference to this attack." for name in _idle(grid)]
    return list(dict.fromkeys(found))


def _idle(grid: OddsGrid) -> Iterator[str]:
    for name, values in grid.vary.items():
        first: dict[tuple[str, ...], object] = {}
        for cell in grid.cells:
            result = cell.odds and (cell.odds.hits, cell.odds.targets, cell.odds.ammo)
            if first.setdefault(tuple(value for key, value in cell.vary.items() if key != name), result) != result:
                break
        else:
            yield from [name] * (len(values) > 1)


def throws(odds: Odds) -> str:
    """Each distinct one, with its modifiers."""
    aimed = (attack for attack in odds.attacks if attack.target in odds.aimed_at)
    return "; ".join(dict.fromkeys(f"{attack.throw} ({itemize(attack.modifiers)})" for attack in aimed))


def working(cell: Cell) -> str:
    """A cell in full, as one line."""
    head = f"{_pairs(cell.vary)}: " if cell.vary else ""
    if not (odds := cell.odds):
        return head + str(cell.refusal or "still to be worked out.")
    figures = ", ".join(f"{measure.name.lower()} {measure.words(odds)}" for measure in MEASURES)
    return f"{head}{odds.action}, {throws(odds)}. {figures.capitalize()}. {odds.remark}".strip()


def as_csv(grid: OddsGrid) -> str:
    """A row for each cell and each target aimed at."""
    about = ("illegal", "declared", "defense_used", "exact", "samples", "ammo", "target", "throws", "hit", "damage")
    headings = (*grid.vary, *about, "stopped", "stopped_low", "stopped_high", *CONDITIONS)
    rows: list[tuple[object, ...]] = [headings]
    for cell in grid.cells:
        values = [int(value) if re.fullmatch(r"-\d{1,9}", value) else value for value in cell.vary.values()]
        if not (odds := cell.odds):
            rows.append((*values, str(cell.refusal), *[""] * (len(headings) - len(values) - 1)))
            continue
        common = (*values, "", odds.action, odds.defense, str(odds.exact).lower(), odds.samples or "", mean(odds.ammo))
        for name in odds.aimed_at:
            target, hits = odds.targets[name], [attack.hit for attack in odds.attacks if attack.target == name]
            throws = (name, len(hits), sum(hits) / len(hits) if hits else "", mean(target.damage))
            stopped = (target.stopped, *target.intervals.get("stopped", ("", "")))
            rows.append((*common, *throws, *stopped, *(target.conditions[each] for each in CONDITIONS)))
    return csv_text(rows)

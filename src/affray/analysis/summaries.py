"""Results in words and tables, for the terminal, the report and spreadsheets alike."""

import csv
import re
from collections.abc import Iterator
from io import StringIO

from msgspec import Struct

from affray.analysis.balancing import Balance
from affray.analysis.comparison import ROUNDS, Comparison, Variant
from affray.analysis.simulation import Share, Simulation
from affray.analysis.tally import ALL_DOWN, ALL_PCS_DOWN, OUT_OF_TIME, PC_DIES, PC_DOWN, UNDECIDED, victory
from affray.analysis.unplayed import merged, unplayed_said
from affray.engine.conditions import CONDITIONS, DEAD, OUT, SERIOUS
from affray.engine.tactics import STANDARD
from affray.names import listed, percent

Result = Simulation | Comparison | Balance

_EVENTS = {
    PC_DIES: "A PC dies",
    PC_DOWN: "A PC ends down",
    ALL_PCS_DOWN: "Every PC ends down",
    ALL_DOWN: "Nobody left",
    OUT_OF_TIME: "Round limit",
    ROUNDS: "Rounds",
}


_MEANINGS = {
    ALL_DOWN: "everyone on every side is down or gone",
    OUT_OF_TIME: "enemies are still standing at the last round",
    PC_DIES: "at least one is dead at the end",
    ALL_PCS_DOWN: "each is out, seriously wounded or dead",
    ROUNDS: "the length of a fight, on average",
}
_BEATEN = 0.5  # a chance that every PC ends down, past which the deaths alone would mislead
CHANGES = "In points of percentage, or in rounds. A star marks a change that is unlikely to be luck."


class Tabulation(Struct):
    headings: list[str]
    rows: list[list[str]]  # a figure's second line is its interval
    text_columns: int = 1  # so many at the left hold words, and the rest figures


def event_names(*results: Simulation) -> dict[str, str]:
    """How each event of theirs is headed."""
    return _EVENTS | {victory(side): f"Won by {side}" for result in results for side in result.wins}


def measure_names(variants: list[Variant]) -> dict[str, str]:
    return event_names(*(variant.result for variant in variants))


def spread(share: Share) -> str:
    return f"{100 * share.low:.1f} to {100 * share.high:.1f}"


def events(result: Simulation) -> dict[str, Share]:
    """Who wins, each way that nobody did, and what becomes of the PCs."""
    wins = {victory(side): share for side, share in result.wins.items()}
    return {**wins, **{draw: share for draw, share in result.draws.items() if share.p}, **result.pcs}


def headlines(result: Simulation, unit: str = "") -> list[tuple[str, str, str]]:
    """What sums a simulation up: each a name, a figure and its spread. `unit` follows an interval."""
    left_out, names = {PC_DOWN, *_rare_draws(result)}, event_names(result)
    chances = [(names[e], percent(s.p), spread(s) + unit) for e, s in events(result).items() if e not in left_out]
    return [*chances, ("Rounds", f"{result.mean_rounds:.1f}", f"9 in 10 end by round {result.rounds_within(0.9)}")]


def _rare_draws(*results: Simulation) -> list[str]:
    """Those too rare to explain why the wins fall short."""
    return [draw for draw in results[0].draws if all(result.draws[draw].p < 0.005 for result in results)]


def setting(*results: Simulation) -> str:
    """What the results have in common, and how many fights they rest on."""
    first, fewest = results[0], min(result.fights for result in results)
    rules = [first.rules_title] if all(result.rules_title == first.rules_title for result in results) else []
    options = [f"{k}={v}" for k, v in first.options.items() if all(r.options.get(k) == v for r in results)]
    fights = f"{fewest:,} fight{'s' * (fewest > 1)}"
    if len(results) > 1:
        fights += " each" if fewest == first.wanted else " or more each"
    if fewest < first.wanted:
        fights += f" (stopped short of {first.wanted:,})"
    return ", ".join((*rules, *options, fights, f"seed {first.seed}"))


def not_played(*results: Simulation) -> str:
    return unplayed_said(merged(result.unplayed for result in results))


def length(result: Simulation) -> str:
    said = f"A fight lasts {result.mean_rounds:.1f} rounds on average"
    said += f", and 9 in 10 are over by round {result.rounds_within(0.9)}."
    if result.attacks:
        said += f" It has {result.attacks / result.fights:.1f} attack throws, of which {_hit_rate(result)} hit."
    return said


def _hit_rate(result: Simulation) -> str:
    return percent(result.hits / result.attacks) if result.attacks else "-"


def roster(result: Simulation, tactics: bool = True) -> Tabulation:
    words = ["Name", "Side", "Tactic"] if tactics and unusual_tactics(result) else ["Name", "Side"]
    prisoners = any(c.prisoner for c in result.combatants.values())
    return Tabulation(
        [*words, *map(str.title, CONDITIONS), "Fled", *["Captive"] * prisoners, "Ammo"],
        [
            [
                *(name, c.side, c.tactic)[: len(words)],
                *(percent(p) if p else "-" for p in (*c.conditions.values(), c.ran, *[c.prisoner] * prisoners)),
                f"{c.ammo:.1f}" if c.ammo else "-",
            ]
            for name, c in result.combatants.items()
        ],
        len(words),
    )


def unusual_tactics(result: Simulation) -> str:
    """Who plays by any but the standard one."""
    players: dict[str, list[str]] = {}
    for name, c in result.combatants.items():
        if c.tactic != STANDARD.name:
            players.setdefault(c.tactic, []).append(name)
    return "; ".join(f"{tactic} for {listed(names)}" for tactic, names in players.items())


def casualties(result: Simulation, *conditions: str) -> float:
    """How many end a fight like that, on average."""
    return sum(c.conditions[condition] for c in result.combatants.values() for condition in conditions)


def measures(variants: list[Variant]) -> list[str]:
    """Those worth showing. The undecided are shown by their causes."""
    names = dict.fromkeys(name for variant in variants for name in variant.measures)
    left_out = {UNDECIDED, *_rare_draws(*(variant.result for variant in variants))}
    return [name for name in names if name not in left_out]


def chance_said(share: Share | None) -> str:
    return f"{percent(share.p)} \u00b1{100 * share.margin:.1f}" if share else "-"


def _figure(name: str, share: Share | None) -> str:
    return f"{share.p:.2f}" if share and name == ROUNDS else chance_said(share)


def side_by_side(variants: list[Variant]) -> Tabulation:
    names = measures(variants)
    return Tabulation(
        ["", *(measure_names(variants)[name] for name in names), "Hits", "Down", "Dead"],
        [
            [
                v.label,
                *(_figure(name, v.measures.get(name)) for name in names),
                _hit_rate(v.result),
                f"{casualties(v.result, OUT, SERIOUS, DEAD):.2f}",
                f"{casualties(v.result, DEAD):.2f}",
            ]
            for v in variants
        ],
    )


def columns(variants: list[Variant]) -> list[tuple[str, str]]:
    """What the headings of `side_by_side` mean."""
    return [
        ("Won by", "no enemy of that side is left fighting"),
        *((_EVENTS[name], _MEANINGS[name]) for name in measures(variants) if name in _MEANINGS),
        ("Hits", "the share of attack throws that succeed"),
        ("Down, Dead", "how many end a fight so, on all sides together; the dead count as down"),
        ("\u00b1", "how many points luck could have moved the chance"),
    ]


def columns_said(variants: list[Variant]) -> str:
    said = (f"{heading}: {meaning}." for heading, meaning in columns(variants))
    return " ".join((*said, about_deaths(*(variant.result for variant in variants)))).strip()


def about_deaths(*results: Simulation) -> str:
    """Why more enemies may kill no more PCs, if the party is beaten often enough for that to show."""
    if not any(result.pcs and result.pcs[ALL_PCS_DOWN].p > _BEATEN for result in results):
        return ""
    return (
        "Nobody attacks the fallen, so a PC dies only of the attack that fells them. Once the party is sure to lose,"
        " more enemies need not kill more of it: go by how often every PC ends down."
    )


def differences(comparison: Comparison, brief: bool = False) -> Tabulation:
    """In points of percentage, or in rounds. A star marks an interval that leaves out zero."""

    def cell(name: str, gap: Share | None) -> str:
        if gap is None:
            return "-"
        scale, digits = (1, 2) if name == ROUNDS else (100, 1)
        value, low, high = (f"{scale * figure:+z.{digits}f}" for figure in (gap.p, gap.low, gap.high))
        value += "*" if gap.low > 0 or gap.high < 0 else ""
        return f"{value} \u00b1{scale * gap.margin:.{digits}f}" if brief else f"{value}\n({low} to {high})"

    names = measures(comparison.variants)
    return Tabulation(
        ["", *(measure_names(comparison.variants)[name] for name in names)],
        [
            [v.label, *(cell(name, comparison.differences(v).get(name)) for name in names)]
            for v in comparison.variants
            if v is not comparison.base
        ],
    )


def verdict(found: Balance, best_named: str = "") -> str:
    best, chance = found.best, found.chance(found.best)
    best_named = best_named or f"{found.name} = {best.values[found.name]}"
    said = f"With {best_named}, the chance for {found.side} is {percent(chance.p)}"
    said += f" ({spread(chance)})"
    if dies := best.result.pcs.get(PC_DIES):
        said += f", and a PC dies in {percent(dies.p)} of fights ({spread(dies)})."
    else:
        said += f", and a fight has {casualties(best.result, DEAD):.2f} deaths on average."
    if not found.reached:
        if len(found.tried) == 1:
            return f"{said} No other value was tried."
        return f"None of the {len(found.tried)} values tried gives {found.wanted:.0%}. {said} That is the nearest."
    return said if chance.low <= found.wanted <= chance.high else f"{said} That is the nearest to {found.wanted:.0%}."


def as_csv(result: Result) -> str:
    """One figure a row, which suits a pivot table."""
    return csv_text([("variant", "subject", "measure", "value", "low", "high"), *_rows(result)])


def csv_text(rows: list[tuple[object, ...]]) -> str:
    out = StringIO()
    writer = csv.writer(out, lineterminator="\n")
    for row in rows:
        # A spreadsheet would run text that starts like a formula.
        writer.writerow(
            f"'{cell}" if isinstance(cell, str) and re.match(r"[=@]|[+-](?!\d+\Z)", cell) else cell for cell in row
        )
    return out.getvalue()


def _rows(result: Result) -> Iterator[tuple[object, ...]]:
    if isinstance(result, Simulation):
        yield from _figures(result.rules_title, result)
        return
    for variant in result.variants if isinstance(result, Comparison) else result.tried:
        yield from _figures(variant.label, variant.result)
        if isinstance(result, Comparison):
            for name, gap in result.differences(variant).items():
                yield variant.label, "difference", name, gap.p, gap.low, gap.high
        else:
            yield variant.label, "balance", "nearest", int(variant is result.best), "", ""


def _figures(label: str, result: Simulation) -> Iterator[tuple[object, ...]]:
    for name in ("seed", "fights", "attacks", "hits"):
        yield label, "run", name, getattr(result, name), "", ""
    wins = {victory(side): share for side, share in result.wins.items()}
    for event, share in {**wins, UNDECIDED: result.undecided, **result.draws, **result.pcs}.items():
        yield label, "outcome", event, share.p, share.low, share.high
    for rounds, chance in result.rounds.items():
        yield label, "rounds", rounds, chance, "", ""
    for name, abilities in result.unplayed.items():
        yield from ((label, name, "not played", ability, "", "") for ability in abilities)
    for name, c in result.combatants.items():
        others = {"fled": c.fled, "prisoner": c.prisoner, f"{result.ammo_unit}s used": c.ammo}
        for measure, value in (c.conditions | others).items():
            yield label, name, measure, value, "", ""

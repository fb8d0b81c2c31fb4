"""A result as one HTML page, which needs no network and runs no script."""

from html import escape
from importlib.resources import files
from statistics import fmean

from affray.analysis import charts, summaries
from affray.analysis.balancing import Balance
from affray.analysis.comparison import ROUNDS, Comparison, Variant
from affray.analysis.simulation import Simulation
from affray.analysis.summaries import Result, Tabulation, event_names
from affray.analysis.tally import ALL_PCS_DOWN, PC_DIES, UNDECIDED, victory
from affray.engine.conditions import CONDITIONS

_CAUTION = (
    "The program played everyone, by simple tactics. Real players will do differently. "
    "The intervals are 95%, and cover only the luck of the dice."
)


def as_html(result: Result) -> str:
    if isinstance(result, Simulation):
        results, body = [result], _simulation(result)
    elif isinstance(result, Comparison):
        results, body = [variant.result for variant in result.variants], _comparison(result)
    else:
        results, body = [variant.result for variant in result.tried], _balance(result)
    if caveat := summaries.not_played(*results):
        body = f'<p class="verdict wide">{escape(caveat)}</p>{body}'
    return page(results[0].title, summaries.setting(*results), body, f"Simulated by Affray. {_CAUTION}")


def page(title: str, setting: str, body: str, footer: str) -> str:
    """`body` is HTML, and the others are text."""
    title, style = escape(title), files(__package__).joinpath("report.css").read_text("utf-8")
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""
        f"<title>{title}</title><style>{style}</style></head><body>"
        f"<header><h1>{title}</h1>{note(setting)}</header><main>{body}</main>"
        f"<footer>{note(footer)}</footer></body></html>\n"
    )


def note(text: str) -> str:
    return f'<p class="note">{escape(text)}</p>'


def card(title: str, *parts: str, wide: bool = False) -> str:
    return f'<section class="{"wide" if wide else "half"}"><h2>{escape(title)}</h2>{"".join(parts)}</section>\n'


def _table(shown: Tabulation) -> str:
    def cell(text: str, tag: str, kind: str) -> str:
        figure, _, interval = text.partition("\n")
        # Beside their figures, the intervals would push the last columns out of sight.
        if interval and (tag, kind) == ("td", "figure"):
            return f'<td class="figure">{escape(figure)} <small>{escape(interval)}</small></td>'
        return f'<{tag} class="{kind}">{escape(text)}</{tag}>'

    def row(cells: list[str], tag: str) -> str:
        return "".join(cell(text, tag, "text" if i < shown.text_columns else "figure") for i, text in enumerate(cells))

    rows = "".join(f"<tr>{row(cells, 'td')}</tr>" for cells in shown.rows)
    return f'<div class="scroll"><table><thead><tr>{row(shown.headings, "th")}</tr></thead>{rows}</table></div>'


def _headlines(result: Simulation) -> str:
    tiles = summaries.headlines(result)
    cells = "".join(
        f"<div><span>{escape(a)}</span><b>{escape(b)}</b><span>{escape(c)}</span></div>" for a, b, c in tiles
    )
    return f'<div class="tiles wide">{cells}</div>'


def _simulation(result: Simulation) -> str:
    names = event_names(result)
    examples = [[names[e], ", ".join(map(str, fights))] for e, fights in result.examples.items() if e != UNDECIDED]
    replay = f"To read one in full, add --seed {result.seed} --replay NUMBER to the same affray simulate command."
    return "".join(
        (
            _headlines(result),
            card("Who wins", charts.wins_chart(result), wide=not result.pcs),
            card("Risk to the PCs", charts.risks_chart(result)) if result.pcs else "",
            card("How each one ends the fight", charts.conditions_chart(result), wide=True),
            card("Length in rounds", charts.rounds_chart(result), note(summaries.length(result))),
            card("Fights to replay", _table(Tabulation(["In which", "First fights"], examples, 2)), note(replay)),
            card(
                "The figures",
                _table(summaries.roster(result)),
                note(f"Ammo is the {result.ammo_unit}s used in a fight, on average."),
                wide=True,
            ),
        )
    )


def _chances(variants: list[Variant], mark: tuple[str, float] | None = None) -> str:
    """A chart for each side's wins, for common draws, and for the death of a PC."""
    names = [name for name in summaries.measures(variants) if name not in (ROUNDS, ALL_PCS_DOWN)]
    if PC_DIES in names and len(names) == 3 and len(variants[0].result.wins) == 2:
        # With two sides, one's wins are nearly the other's losses.
        names.remove(names[1] if not mark or mark[0] == names[0] else names[0])
    colors = charts.measure_colors(summaries.measures(variants))
    cards, headings = [], summaries.measure_names(variants)
    for name in names:
        rows = [(v.label, v.measures[name], colors[name]) for v in variants if name in v.measures]
        aim = mark[1] if mark and mark[0] == name else None
        caption = note(f"The dashed line is the {aim:.0%} wanted.") if aim else ""
        cards.append(card(headings[name], charts.bars(headings[name], rows, aim), caption))
    return "".join(cards)


def _fates(variants: list[Variant]) -> str:
    """For each side, the condition that one of them ends in, on average."""
    cards = []
    for side in dict.fromkeys(c.side for variant in variants for c in variant.result.combatants.values()):
        rows = []
        for variant in variants:
            if people := [c for c in variant.result.combatants.values() if c.side == side]:
                shares = {state: sum(c.conditions[state] for c in people) / len(people) for state in CONDITIONS}
                ran, prisoner = fmean(c.ran for c in people), fmean(c.prisoner for c in people)
                rows.append((variant.label, charts.departures(ran, prisoner), shares))
        cards.append(card(f"{side} at the end", charts.stacks(f"{side} at the end", rows)))
    return "".join(cards)


def _side_by_side(title: str, variants: list[Variant]) -> str:
    return card(title, _table(summaries.side_by_side(variants)), note(summaries.columns_said(variants)), wide=True)


def _comparison(comparison: Comparison) -> str:
    variants = comparison.variants
    return "".join(
        (
            _chances(variants),
            _side_by_side("Side by side", variants),
            card(
                f"Change from {comparison.base.label}",
                _table(summaries.differences(comparison)),
                note(summaries.CHANGES),
                wide=True,
            ),
            _fates(variants),
        )
    )


def _balance(found: Balance) -> str:
    return "".join(
        (
            f'<p class="verdict wide">{escape(summaries.verdict(found))}</p>',
            _chances(found.tried, (victory(found.side), found.wanted)),
            _side_by_side("What was tried", found.tried),
            card(f"How each one ends, with {found.best.label}", charts.conditions_chart(found.best.result), wide=True),
        )
    )

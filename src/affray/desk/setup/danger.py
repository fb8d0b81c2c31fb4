"""How dangerous a set-up is: simulations of it, or of several variants, as figures and charts."""

from collections.abc import Sequence

from msgspec import Struct

from affray.analysis import charts, summaries
from affray.analysis.comparison import ROUNDS, Comparison, Variant
from affray.analysis.reports import as_html
from affray.analysis.simulation import Simulation, simulations, some_seed
from affray.analysis.summaries import Tabulation
from affray.analysis.workers import Progress, Stop, Workers
from affray.desk.setup.editor import SetupEditor
from affray.desk.setup.edits import Change, ChooseRules, SetOption, SetScene
from affray.engine.ruleset import AnyFight
from affray.errors import Illegal, within

MOST_VARIANTS = 12


class Alternative(Struct):
    label: str
    edit: ChooseRules | SetOption | SetScene | Change


class Labelled(Variant):
    @property
    def label(self) -> str:
        return self.values[""]


class Danger(Struct):
    setting: str
    headlines: list[tuple[str, str, str]]  # what, its figure, and how sure that is
    charts: list[tuple[str, str]]  # a title, and SVG in which every name is escaped
    tables: list[tuple[str, Tabulation, str]]  # with a title and a note
    report: str  # a page to save


def variants(editor: SetupEditor, alternatives: Sequence[Alternative]) -> dict[str, AnyFight]:
    """The set-up as each alternative would make it, by label. With none, as it is."""
    if len(alternatives) == 1 or len(alternatives) > MOST_VARIANTS:
        raise Illegal(f"Choose from 2 to {MOST_VARIANTS} things to compare.")
    fights = {}
    for alternative in alternatives:
        with within(alternative.label):
            alternative.edit.apply(changed := editor.copy())
            if changed.setup.campaign != editor.setup.campaign:
                raise Illegal("the campaign's characters are made for another game.")
            fights[alternative.label] = changed.fight()
    return fights or {"": editor.fight()}


def assess(fights: dict[str, AnyFight], n: int, progress: Progress, stop: Stop) -> Danger:
    with Workers(progress=progress, stop=stop) as workers:
        results = simulations(list(fights.values()), n, some_seed(None), workers)
    if len(results) == 1:
        return _alone(results[0])
    return _compared(Comparison([Labelled({"": label}, result) for label, result in zip(fights, results, strict=True)]))


def _alone(result: Simulation) -> Danger:
    return Danger(
        summaries.setting(result),
        summaries.headlines(result, "%"),
        [
            ("Who wins", charts.wins_chart(result)),
            *([("Risk to the PCs", charts.risks_chart(result))] if result.pcs else []),
            ("How each one ends the fight", charts.conditions_chart(result)),
            ("Length in rounds", charts.rounds_chart(result)),
        ],
        [],
        as_html(result),
    )


def _compared(comparison: Comparison) -> Danger:
    tried = comparison.variants
    names = [name for name in summaries.measures(tried) if name != ROUNDS]
    colors = charts.measure_colors(names)
    bars = {name: [(v.label, v.measures[name], colors[name]) for v in tried if name in v.measures] for name in names}
    headings = summaries.measure_names(tried)
    return Danger(
        summaries.setting(*(variant.result for variant in tried)),
        [],
        [(headings[name], charts.bars(headings[name], rows)) for name, rows in bars.items()],
        [
            ("Side by side", summaries.side_by_side(tried), summaries.columns_said(tried)),
            (f"Change from {tried[0].label}", summaries.differences(comparison), summaries.CHANGES),
        ],
        as_html(comparison),
    )

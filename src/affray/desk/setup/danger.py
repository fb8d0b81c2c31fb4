"""How dangerous a set-up is: simulations of it, of variants, or in search of a fair one, as figures and charts."""

import re
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from affray.analysis import charts, summaries
from affray.analysis.balancing import Balance, balance
from affray.analysis.changes import COUNT, SKILL
from affray.analysis.comparison import ROUNDS, Comparison, Variant
from affray.analysis.reports import as_html
from affray.analysis.simulation import Simulation, simulations, some_seed
from affray.analysis.summaries import Tabulation
from affray.analysis.tally import victory
from affray.analysis.workers import Progress, Stop, Workers
from affray.desk.setup.editor import SetupEditor
from affray.desk.setup.edits import Change, ChooseRules, SetOption, SetScene
from affray.desk.setup.state import count_of
from affray.engine.ruleset import AnyFight
from affray.errors import Illegal, Stale, within

MOST_VARIANTS = 12


class Alternative(Struct):
    label: str  # a head count needs none
    edit: ChooseRules | SetOption | SetScene | Change
    now: bool = False  # it is the set-up as it stands


class Labelled(Variant):
    @property
    def label(self) -> str:
        return self.values[""]


class Danger(Struct):
    setting: str
    headlines: list[tuple[str, str, str]]  # what, its figure, and how sure that is
    charts: list[tuple[str, str]]  # a title, and SVG in which every name is escaped
    tables: list[tuple[str, Tabulation, Sequence[tuple[str, str]]]]  # with a title, and what its headings mean
    note: str = ""
    report: str = ""  # a page to save
    verdict: str = ""
    offer: Alternative | None = None  # what a balance came to, if the set-up could be changed to it
    unplayed: str = ""  # abilities that the figures leave out


class Running(Struct):
    """Where a simulation runs, and who follows it."""

    jobs: int = 1
    executor: Executor | None = None
    progress: Progress | None = None
    stop: Stop | None = None
    so_far: Callable[[Callable[[], Danger]], None] = lambda draw: None  # most are never looked at, so none is drawn

    def workers(self) -> Workers:
        return Workers(self.jobs, self.executor, self.progress, self.stop)


Assessment = Callable[[Running], Danger]  # it needs no store, so it can outlast the request for it


def head_count(editor: SetupEditor, who: int, count: int) -> str:
    """`3 thugs`. Someone's own name, or a word whose plural may be odd, gives `3 x Kessler`."""
    entry = editor.setup.people[who]
    name, stock = str(entry.get("name", "")), editor.setup.rules.rule_set().stock()
    common = count_of(entry) > 1 or any(npc["name"] == name for npc in stock)
    if not common or not re.fullmatch(r"[A-Z][a-z]+( [a-z]{3,})?", name) or re.search("(man|fe?|o|[^s]s)$", name):
        return f"{count} \u00d7 {name}"
    plural = re.sub("(?<=[^aeiou])y$", "ie", name) + "e" * name.endswith(("s", "x", "ch", "sh")) + "s"
    return f"{count} {(name if count == 1 else plural).lower()}"


def compared(editor: SetupEditor, alternatives: Sequence[Alternative], n: int) -> Assessment:
    """The set-up as each alternative would make it. With none, as it is."""
    if len(alternatives) == 1 or len(alternatives) > MOST_VARIANTS:
        raise Illegal(f"Choose from 2 to {MOST_VARIANTS} things to compare.")
    fights, now = {}, ""
    for alternative in alternatives:
        label, edit = alternative.label, alternative.edit
        with within(label or "How many"):
            edit.apply(changed := editor.copy())
            if changed.setup.campaign != editor.setup.campaign:
                raise Illegal("the campaign's characters are made for another game.")
        if isinstance(edit, Change) and not label:
            entries = [who for who in edit.people if isinstance(who, int)]
            label = ", ".join(head_count(editor, who, count_of(changed.setup.people[who])) for who in entries)
        if alternative.now:
            now = label = f"{label} (now)"
        with within(label):
            fights[label] = changed.fight()
    return partial(assess, fights or {"": editor.fight()}, n, now=now)


def assess(fights: dict[str, AnyFight], n: int, running: Running, now: str = "") -> Danger:
    """Several are measured against the one labelled `now`, or else the first."""

    def drawn(results: list[Simulation]) -> Danger:
        if len(results) == 1:
            return _alone(results[0])
        tried: list[Variant] = [Labelled({"": label}, result) for label, result in zip(fights, results, strict=True)]
        return _compared(Comparison(tried, list(fights).index(now) if now else 0))

    def so_far(results: list[Simulation]) -> None:
        running.so_far(partial(drawn, results))

    with running.workers() as workers:
        return drawn(simulations(list(fights.values()), n, some_seed(None), workers, so_far))


def balanced(editor: SetupEditor, varied: int | str, win: float, n: int) -> Assessment:
    """Search for the head count of an entry, or the skill of a side, that gives the party that chance to win."""
    source, people = editor.with_party(), editor.setup.people
    if isinstance(varied, int) and varied not in people:
        raise Stale("They are no longer in the set-up.")
    vary = f"{people[varied].get('name')}.{COUNT}" if isinstance(varied, int) else f"{varied}.{SKILL}"

    def label(variant: Variant) -> str:
        value = int(variant.values[vary])
        if isinstance(varied, str):
            return f"{varied} at skill {value}"
        return head_count(editor, varied, value) + " (now)" * (value == count_of(people[varied]))

    def drawn(found: Balance) -> Danger:
        found = replace(found, tried=[Labelled(v.values | {"": label(v)}, v.result) for v in found.tried])
        danger = _side_by_side(found.tried, (victory(found.side), win))
        danger.report, danger.verdict = as_html(found), summaries.verdict(found, found.best.label)
        if isinstance(varied, int) and (count := int(found.best.values[vary])) != count_of(people[varied]):
            danger.offer = Alternative(found.best.label, Change([varied], {COUNT: count}))
        return danger

    def search(running: Running) -> Danger:
        warnings: list[str] = []
        found = balance(
            source,
            win=win,
            vary=vary,
            n=n,
            jobs=running.jobs,
            executor=running.executor,
            progress=running.progress,
            stop=running.stop,
            warn=warnings.append,
            so_far=lambda found: running.so_far(partial(drawn, found)),
        )
        danger = drawn(found)
        return replace(danger, verdict=" ".join((danger.verdict, *warnings)))

    return search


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
        summaries.about_deaths(result),
        as_html(result),
        unplayed=summaries.not_played(result),
    )


def _side_by_side(tried: list[Variant], wanted: tuple[str, float] | None = None) -> Danger:
    """`wanted` is a measure, and the chance to mark on its chart."""
    names = [name for name in summaries.measures(tried) if name != ROUNDS]
    colors, headings, marks = charts.measure_colors(names), summaries.measure_names(tried), dict(filter(None, [wanted]))
    bars = {name: [(v.label, v.measures[name], colors[name]) for v in tried if name in v.measures] for name in names}
    results = [variant.result for variant in tried]
    return Danger(
        summaries.setting(*results),
        [],
        [(headings[name], charts.bars(headings[name], rows, marks.get(name))) for name, rows in bars.items()],
        [("Side by side", summaries.side_by_side(tried), summaries.columns(tried))],
        summaries.about_deaths(*results),
        unplayed=summaries.not_played(*results),
    )


def _compared(comparison: Comparison) -> Danger:
    danger = _side_by_side(comparison.variants)
    changes = (f"Change from {comparison.base.label}", summaries.differences(comparison), [("", summaries.CHANGES)])
    return replace(danger, tables=[*danger.tables, changes], report=as_html(comparison))

"""`affray simulate`, `affray compare`, `affray balance` and `affray evening`."""

from __future__ import annotations

import json
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from affray.cli.arguments import (
    CampaignName,
    Csv,
    Data,
    Json,
    Report,
    Rules,
    ScenarioName,
    Seed,
    Sets,
    all_varied,
    flag,
    one_varied,
    settings,
)
from affray.cli.output import complain
from affray.cli.results_output import Output
from affray.cli.sources import as_it_stands, encounter_named, source_named
from affray.errors import Illegal, Malformed, within

if TYPE_CHECKING:
    from affray.engine.ruleset import AnyFight


Fights = Annotated[int, typer.Option("-n", "--fights", metavar="N", help="How many fights, for each thing tried.")]
Jobs = Annotated[int | None, flag("--jobs", "N", "How many processes. The default is one for each core.")]
Scheduler = Annotated[str, flag("--scheduler", "ADDRESS", "Run on this Dask cluster.")]
Tactics = Annotated[list[str] | None, flag("--tactic", "[WHO=]NAME", "How a side or a combatant fights.")]
CsvFile = Annotated[Path | None, typer.Argument(hidden=True, metavar="FILE.csv")]


def simulate(
    scenario: ScenarioName,
    csv_file: CsvFile = None,
    n: Fights = 10_000,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = "",
    tactics: Tactics = None,
    replay: Annotated[
        str, flag("--replay", "WHICH", "Print the log of one fight: its number, pc-dies, all-down or a winning side.")
    ] = "",
    rules: Rules = None,
    options: Sets = None,
    campaign: CampaignName = None,
    data: Data = None,
    report: Report = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Play a scenario many times: who wins, who dies, and how long it takes."""
    from affray.analysis import simulation
    from affray.analysis.changes import changed

    output = Output(report, as_json, as_csv, csv_file)
    source = source_named(scenario, campaign, data)
    with within(scenario):
        fight = changed(source, _changes(rules, options, tactics), complain)
    if replay:
        if report or as_csv:
            raise Malformed("--replay prints one fight's log. It does not go with --report or --csv.")
        return _replay(fight, replay, n, seed, as_json)
    with _running(jobs, scheduler) as running:
        result = simulation.simulate(fight, n, seed=seed, **running)
    output.show(result, result.fights < n)


def compare(
    scenario: ScenarioName,
    csv_file: CsvFile = None,
    rules: Annotated[list[str] | None, flag("--rules", "NAME", "A rule set. Give two or more to compare them.")] = None,
    vary: Annotated[
        list[str] | None,
        flag(
            "--vary", "NAME=V1,V2", "An option, range, or WHO.FIELD, such as Thug.count=2..5 or Crew.armor=Jack,Cloth."
        ),
    ] = None,
    n: Fights = 4000,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = "",
    tactics: Tactics = None,
    options: Sets = None,
    campaign: CampaignName = None,
    data: Data = None,
    report: Report = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Play a scenario under several rules or values, and show the differences."""
    from affray.analysis import comparison

    output = Output(report, as_json, as_csv, csv_file)
    varied = all_varied([f"rules={','.join(rules)}", *(vary or ())] if rules else vary or ())
    if all(len(values) < 2 for values in varied.values()):
        raise Malformed("Give two things to compare: --rules A --rules B, or --vary NAME=V1,V2.")
    source, changes = source_named(scenario, campaign, data), _changes(None, options, tactics)
    with _running(jobs, scheduler) as running, within(scenario):
        result = comparison.compare(source, varied, n, changes=changes, seed=seed, warn=complain, **running)
    output.show(result, any(variant.result.fights < n for variant in result.variants))


def balance(
    scenario: ScenarioName,
    csv_file: CsvFile = None,
    side: Annotated[str | None, flag("--side", "SIDE", "Who is to win. The default is the PCs' side.")] = None,
    win: Annotated[str, typer.Option(metavar="CHANCE", help="How often: 0.8 or 80%.")] = "0.8",
    vary: Annotated[
        str, typer.Option(metavar="NAME[=V1,V2]", help="The opposition's count or skill, WHO.count, or values to try.")
    ] = "count",
    n: Fights = 2000,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = "",
    tactics: Tactics = None,
    rules: Rules = None,
    options: Sets = None,
    campaign: CampaignName = None,
    data: Data = None,
    report: Report = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Find the opposition that gives one side a wanted chance to win."""
    from affray.analysis import balancing

    output = Output(report, as_json, as_csv, csv_file)
    source, changes, wanted = source_named(scenario, campaign, data), _changes(rules, options, tactics), _chance(win)
    name, values = one_varied(vary)
    with _running(jobs, scheduler) as running, within(scenario):
        result = balancing.balance(
            source, side, wanted, name, values, n, changes=changes, seed=seed, warn=complain, **running
        )
    output.show(result, not result.complete)


def evening(
    campaign: Annotated[str, typer.Argument(metavar="CAMPAIGN")],
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[ENCOUNTER]...", help="Numbers, titles or scenarios. The default is those prepared."),
    ] = None,
    rests: Annotated[
        list[str] | None,
        flag("--rest", "TIME", "Between encounters: 10 minutes by default, or none. Give one, or one for each gap."),
    ] = None,
    medic: Annotated[int, typer.Option(min=0, max=9, help="The Medical skill of whoever tends them.")] = 0,
    n: Annotated[int, typer.Option("-n", "--evenings", metavar="N", help="How many evenings.")] = 2000,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = "",
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Play a campaign's encounters in order, many times: the chance that each PC sees the end."""
    from affray.analysis.evening import simulate_evening
    from affray.analysis.simulation import some_seed
    from affray.analysis.workers import Workers
    from affray.cli.screens.results import ResultsScreen
    from affray.desk.encounters.evening import in_order, rests_between
    from affray.desk.encounters.saved import prepared

    store, opened = as_it_stands(campaign, data)
    sources = [encounter_named(name, store, opened) for name in names] if names else prepared(store, opened.id)
    if not sources:
        raise Illegal(f"{opened.title} has no prepared encounter. Name some scenarios, or use `affray encounter add`.")
    encounters = in_order(opened, sources, rests_between(len(sources), rests or ()), medic, complain)
    with _running(jobs, scheduler) as running, Workers(**running) as workers:
        result = simulate_evening(opened.session.fight, encounters, n, some_seed(seed), workers)
    if as_json:
        print(json.dumps(result.as_dict(), indent=1))
    else:
        ResultsScreen().evening(result)


def _changes(rules: str | None, options: list[str] | None, tactics: list[str] | None) -> dict[str, str]:
    from affray.analysis.changes import with_tactics

    return ({"rules": rules} if rules else {}) | settings(options) | with_tactics(tactics or ())


def _chance(written: str) -> float:
    try:
        chance = float(written.replace(",", ".").replace("%", ""))
    except ValueError:
        chance = 0
    chance /= 100 if "%" in written or chance > 1 else 1
    if not 0 < chance < 1:
        raise Malformed(f'--win takes a chance between 0 and 1, such as 0.8 or 80%, not "{written[:40]}".')
    return chance


@contextmanager
def _running(jobs: int | None, scheduler: str) -> Iterator[dict[str, Any]]:
    """Where the fights run, with a progress bar. The first Ctrl-C asks them to stop, and a second insists."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    from affray.analysis.workers import cluster

    interrupts = []

    def interrupted(*signalled: object) -> None:
        interrupts.append(signalled)
        signal.signal(signal.SIGINT, signal.default_int_handler)

    columns = ("Fights", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), "[dim]Ctrl-C shows what it has")
    # With no thread of its own to redraw it, the workers can be forked.
    bar = Progress(
        *columns, console=Console(stderr=True), auto_refresh=False, transient=True, disable=not sys.stderr.isatty()
    )
    with ExitStack() as stack:
        executor, jobs = stack.enter_context(cluster(scheduler)) if scheduler else (None, jobs)
        stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, interrupted))
        task = stack.enter_context(bar).add_task("", total=None)
        yield {
            "jobs": jobs,
            "executor": executor,
            "progress": lambda done, wanted: bar.update(task, completed=done, total=wanted, refresh=True),
            "stop": lambda: bool(interrupts),
        }


def _replay(fight: AnyFight, which: str, n: int, seed: int | None, as_json: bool) -> None:
    from affray.analysis.simulation import first_fight, some_seed
    from affray.cli.commands.play import print_fight
    from affray.session.replay import replay

    if which.isdecimal() and seed is None:
        raise Malformed("--replay with a number needs the --seed that the simulation showed.")
    seed = some_seed(seed)
    with within("--replay"):
        number = int(which[:12]) if which.isdecimal() else first_fight(fight, which, n, seed)
        if number is None:
            raise Illegal(f"that happens in none of {n:,} fights with seed {seed}. Try a larger -n.")
        fight.title += f", fight {number}"
        print_fight(replay(fight, seed, number), as_json)

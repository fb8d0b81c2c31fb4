"""`affray odds`."""

import json
import re
import sys
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from affray.cli.arguments import (
    CampaignName,
    Csv,
    Data,
    Json,
    Report,
    Rules,
    ScenarioName,
    Sets,
    all_varied,
    flag,
    settings,
)
from affray.cli.output import complain
from affray.cli.results_output import Output
from affray.cli.sources import source_named
from affray.errors import Malformed, within

if TYPE_CHECKING:
    from affray.analysis.odds_grid.cells import OddsGrid


def odds(
    scenario: ScenarioName,
    attacker: Annotated[str, typer.Argument(metavar="ATTACKER", help="A name, or its first letters.")],
    targets: Annotated[
        list[str] | None, typer.Argument(metavar="[TARGET]...", help="The default is the nearest enemy.")
    ] = None,
    action: Annotated[str, flag("--action", "NAME", "One attack in full. Without it, they are all ranked.")] = "",
    weapon: Annotated[str, flag("--weapon", "NAME", "One that the attacker carries.")] = "",
    mode: Annotated[str, flag("--mode", "single|auto", "For a gun that has both.")] = "",
    distance: Annotated[str | None, flag("--range", "BAND|METRES", "Instead of the scenario's.")] = None,
    call: Annotated[str, flag("--call", "high|low|left|right", "A called shot.")] = "",
    split: Annotated[str, flag("--split", "5,4,4", "The dice for each attack. The default is the best split.")] = "",
    edge: Annotated[str, flag("--edge", "SPEND", "What the attacker spends Edge on.")] = "",
    words: Annotated[
        list[str] | None, flag("--with", "WORD", "Another of the action's words, which `affray rules` lists.")
    ] = None,
    defense: Annotated[str | None, flag("--defense", "NAME", "How the targets defend themselves.")] = None,
    budget: Annotated[
        float | None, flag("--budget", "SECONDS", "Sample if exact odds would take longer, in all or for a cell.")
    ] = None,
    dm: Annotated[int, flag("--dm", "N", "The referee's DM. A plus helps the attacker.")] = 0,
    vary: Annotated[
        list[str] | None,
        flag("--vary", "NAME=V1,V2", "Make a grid over weapon, armor, range, skill, action, rules or any option."),
    ] = None,
    rules: Rules = None,
    options: Sets = None,
    campaign: CampaignName = None,
    data: Data = None,
    report: Report = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Give the exact odds of an attack, rank all that someone has, or make a grid of them."""
    from affray.analysis.changes import changed
    from affray.analysis.odds import BUDGET
    from affray.analysis.odds_grid.attack import MOST_DM, ChosenAttack, ReadyAttack
    from affray.analysis.odds_grid.cells import OddsGrid

    budget = BUDGET if budget is None else budget
    if not 0 <= budget <= 600:
        raise Malformed("--budget is from 0 to 600 seconds.")
    if abs(dm) > MOST_DM:
        raise Malformed(f"--dm is from -{MOST_DM} to {MOST_DM}.")
    names = [scenario, attacker, *(targets or ())]
    # As in `simulate`, --csv may go without a file, so the file comes as one of the names.
    csv_file = next((name for name in names if as_csv and len(names) > 2 and name.lower().endswith(".csv")), None)
    output = Output(report, as_json, as_csv, Path(csv_file) if csv_file else None)
    if csv_file:
        names.remove(csv_file)
    scenario, attacker, *targets = names
    attack = ChosenAttack(
        attacker,
        tuple(targets),
        distance,
        action,
        weapon,
        mode,
        call,
        _shares(split),
        edge,
        tuple(words or ()),
        dm,
        defense,
    )
    varied, changes = all_varied(vary or ()), ({"rules": rules} if rules else {}) | settings(options)
    fight_for = partial(changed, source_named(scenario, campaign, data), warn=cache(complain))  # each warning once
    if varied or report or as_csv:
        with within(scenario):
            grid = OddsGrid(fight_for, attack, varied, changes, budget)
            _work_out(grid)
        if as_json and (sampled := sum(not cell.odds.exact for cell in grid.cells if cell.odds)):
            complain(f"past the budget for exact odds: {sampled} of {len(grid.cells)} cells are sampled.")
        return output.show_grid(grid)
    with within(scenario):
        ready = ReadyAttack(fight_for, attack, changes)
        found = [ready.odds(budget)] if ready.named or as_json else ready.ranking(budget)
    if as_json:
        if not found[0].exact:
            complain(f"past the budget for exact odds: {found[0].samples} samples, defense {found[0].defense}.")
        print(json.dumps(found[0].as_dict(), indent=1))
        return
    from affray.cli.screens.odds import OddsScreen

    game = ready.matchup.fight.rules
    screen = OddsScreen(game.forecaster, game.ammo_unit, game.title)
    if ready.named:
        screen.odds(found[0])
    else:
        screen.ranking(found)


def _work_out(grid: "OddsGrid") -> None:
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    for _ in track(
        grid.working(), "Cells", len(grid.pending), console=console, transient=True, disable=not sys.stderr.isatty()
    ):
        pass


def _shares(split: str) -> tuple[int, ...]:
    if split and not re.fullmatch(r"\d{1,3}([\s,/+;]+\d{1,3})*", split.strip()):
        raise Malformed("--split takes the dice for each attack, such as 5,4,4.")
    return tuple(map(int, re.findall(r"\d+", split)))

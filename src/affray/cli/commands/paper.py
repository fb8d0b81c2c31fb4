"""`affray print`."""

from pathlib import Path
from typing import Annotated

import typer

from affray.cli.arguments import CampaignName, Data, Rules, Sets, settings
from affray.cli.data_folder import open_store
from affray.cli.output import complain
from affray.cli.results_output import check_result_file, write_result
from affray.cli.sources import source_named
from affray.errors import Malformed, within


def print_paper(
    source: Annotated[
        str,
        typer.Argument(
            metavar="SOURCE", help="A scenario, a saved fight's number, or one of the --campaign's encounters."
        ),
    ],
    file: Annotated[Path, typer.Argument(metavar="FILE.html", help="Open it in a browser to print it.")],
    cards: Annotated[bool, typer.Option("--cards", help="The players' cards, and not the referee's sheet.")] = False,
    rules: Rules = None,
    options: Sets = None,
    campaign: CampaignName = None,
    data: Data = None,
) -> None:
    """Write an encounter sheet, or a card for each player, as a page to print."""
    from affray.analysis.changes import WithParty, changed
    from affray.desk.paper.printing import Kind, of_saved, paper

    check_result_file(file, (".html", ".htm"), str(file))
    kind: Kind = "cards" if cards else "sheet"
    changes = ({"rules": rules} if rules else {}) | settings(options)
    if source.isdecimal() and campaign is None:
        if changes:
            raise Malformed("A saved fight is printed as it stands. --rules and --set go with a scenario.")
        page = of_saved(kind, open_store(data), int(source[:18]))
    else:
        scenario = source_named(source, campaign, data)
        notes = (scenario.scenario if isinstance(scenario, WithParty) else scenario).get("about", "")
        with within(source):
            page = paper(kind, changed(scenario, changes, complain), str(notes))
    write_result(file, page)

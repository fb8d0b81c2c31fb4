"""The `affray` command."""

import sys
from typing import Annotated

import typer

from affray.cli.commands import (
    backup,
    campaigns,
    discord,
    encounters,
    importing,
    library,
    log,
    lookups,
    odds,
    paper,
    play,
    serve,
    simulate,
)
from affray.cli.output import complain, reconfigure
from affray.errors import Mistake

app = typer.Typer(
    help="A combat engine for tabletop referees.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


@app.callback(invoke_without_command=True)
def before_any_command(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    if version:
        from importlib import metadata

        print("affray", metadata.version("affray"))
        raise typer.Exit
    serve.by_default(context)


app.command()(serve.serve)
app.command()(play.play)
app.command()(play.resume)
app.command()(log.log)
app.command()(odds.odds)
app.command()(simulate.simulate)
app.command()(simulate.compare)
app.command()(simulate.balance)
app.command()(simulate.evening)
app.command(context_settings={"ignore_unknown_options": True})(lookups.roll)
app.command("import")(importing.import_characters)
app.command("print")(paper.print_paper)
app.command()(lookups.rules)
app.command()(lookups.examples)
campaigns.campaign.command()(discord.discord)
app.add_typer(campaigns.campaign, name="campaign")
app.add_typer(encounters.encounter, name="encounter")
app.add_typer(library.library, name="library")
app.command()(campaigns.export)
app.command()(campaigns.restore)
app.command()(backup.backup)


def main() -> None:
    for stream in (sys.stdin, sys.stdout):
        reconfigure(stream, errors="replace")  # a pipe on Windows has a code page, which lacks most letters
    try:
        app()
    except Mistake as mistake:
        complain(str(mistake))
        sys.exit(2)

"""Arguments that several commands take. Commands import what is heavy only when they run."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from affray.errors import Malformed
from affray.names import printable

if TYPE_CHECKING:
    from affray.desk.shelf import Shelf

ScenarioName = Annotated[str, typer.Argument(metavar="SCENARIO", help="A scenario file, or a bundled example's name.")]
Rules = Annotated[
    str | None, typer.Option("--rules", metavar="NAME_OR_FILE", help="Use these rules instead of the scenario's.")
]
Settings = Annotated[
    list[str] | None, typer.Option("--set", metavar="OPTION=VALUE", help="Set an option of the rules.")
]
Seed = Annotated[int | None, typer.Option(help="The same seed gives the same dice.")]
Data = Annotated[Path | None, typer.Option(metavar="DIR", envvar="AFFRAY_DATA", help="Where fights are saved.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def flag(name: str, metavar: str, help: str) -> Any:
    return typer.Option(name, metavar=metavar, help=help, show_default=False)


def open_store(data: Path | None) -> "Shelf":
    from affray.desk.shelf import Shelf
    from affray.session.store import default_folder

    return Shelf(data or default_folder())


def complain(message: str) -> None:
    print(f"affray: {printable(message)}", file=sys.stderr)


def settings(pairs: list[str] | None) -> dict[str, str]:
    for pair in pairs or ():
        if "=" not in pair:
            raise Malformed(f"--set {pair}: write it as OPTION=VALUE.")
    return dict(pair.split("=", 1) for pair in pairs or ())

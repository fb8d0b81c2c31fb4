"""Arguments that several commands take."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from affray.errors import Malformed, within

ScenarioName = Annotated[str, typer.Argument(metavar="SCENARIO", help="A scenario file, or a bundled example's name.")]
Rules = Annotated[
    str | None, typer.Option("--rules", metavar="NAME_OR_FILE", help="Use these rules instead of the scenario's.")
]
Settings = Annotated[
    list[str] | None, typer.Option("--set", metavar="OPTION=VALUE", help="Set an option of the rules.")
]
Seed = Annotated[int | None, typer.Option(help="The same seed gives the same dice.")]
Data = Annotated[Path | None, typer.Option(metavar="DIR", envvar="AFFRAY_DATA", help="Where fights are saved.")]
CampaignName = Annotated[
    str | None, typer.Option("--campaign", metavar="NAME", help="Bring its roster, rules and gear.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def flag(name: str, metavar: str, help: str) -> Any:
    return typer.Option(name, metavar=metavar, help=help, show_default=False)


Sets = Annotated[
    list[str] | None, flag("--set", "NAME=VALUE", "Set an option, the range, or a field such as Thug.count.")
]
Report = Annotated[Path | None, flag("--report", "FILE.html", "Write a page with charts too.")]
Csv = Annotated[bool, typer.Option("--csv", help="Print CSV, or write it to the FILE.csv that follows.")]


def settings(pairs: list[str] | None) -> dict[str, str]:
    for pair in pairs or ():
        if "=" not in pair:
            raise Malformed(f"--set {pair}: write it as OPTION=VALUE.")
    return dict(pair.split("=", 1) for pair in pairs or ())


def one_varied(written: str) -> tuple[str, list[str]]:
    from affray.analysis.changes import read_values

    name, given, values = written.partition("=")
    with within(f"--vary {name}"):
        return name.strip(), read_values(values) if given else []


def all_varied(written: Iterable[str]) -> dict[str, list[str]]:
    """The values of each `--vary`. A name that is given twice has them all."""
    varied: dict[str, list[str]] = {}
    for name, values in map(one_varied, written):
        if not values:
            raise Malformed(f"--vary {name}: give its values, as in {name}=A,B.")
        varied[name] = list(dict.fromkeys((*varied.get(name, ()), *values)))
    return varied

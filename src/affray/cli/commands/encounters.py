"""`affray encounter`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from affray.cli.arguments import Data, ScenarioName
from affray.cli.data_folder import open_store
from affray.cli.output import print_file
from affray.errors import NeedsConsent
from affray.names import printable

if TYPE_CHECKING:
    from affray.desk.storage.desk_store import DeskStore

encounter = typer.Typer(help="Prepare fights ahead of time.", no_args_is_help=True, rich_markup_mode=None)

Number = Annotated[int, typer.Argument(metavar="ENCOUNTER", min=1, max=2**62, help="Its number in the list.")]
Owner = Annotated[str | None, typer.Option("--campaign", metavar="NAME", help="Without it, those outside any.")]


def show_encounters(store: DeskStore, campaign: int) -> None:
    from affray.cli.screens.screen import Screen
    from affray.desk.campaigns.campaign import Campaign
    from affray.desk.encounters.view import encounter_rows

    rows = [
        (str(e.id), e.title, f"{e.state}, fight {e.fight.id}" if e.fight else e.state, e.opposition, e.map, e.notes)
        for e in encounter_rows(store, Campaign.numbered(store, campaign) if campaign else None)
    ]
    if rows:
        Screen().table(
            "Encounters",
            ("No.", "Title", "State", "Opposition", "Map", "Notes"),
            [tuple(map(printable, row)) for row in rows],
        )
    else:
        print("There is no encounter yet. `affray encounter add` prepares one.")


@contextmanager
def offering_anyway() -> Iterator[None]:
    """Where the browser would ask, say how to answer."""
    try:
        yield
    except NeedsConsent as refusal:
        raise NeedsConsent(f"{refusal} Use `affray campaign carry` once it is over, or add --anyway.") from None


def _number_of(store: DeskStore, campaign: str | None) -> int:
    from affray.desk.campaigns.campaign import saved_as

    return saved_as(store, campaign).id if campaign else 0


def _owner_of(store: DeskStore, number: int) -> int:
    from affray.desk.setup.editor import SetupEditor

    return SetupEditor(store, number).setup.campaign


@encounter.command("list")
def list_encounters(campaign: Owner = None, data: Data = None) -> None:
    """List a campaign's encounters, in order."""
    store = open_store(data)
    show_encounters(store, _number_of(store, campaign))


@encounter.command()
def add(scenario: ScenarioName, campaign: Owner = None, data: Data = None) -> None:
    """Prepare one from a scenario, with its map and house rules."""
    from affray.desk.encounters.from_file import prepare_from

    store = open_store(data)
    owner = _number_of(store, campaign)
    prepare_from(store, scenario, owner)
    show_encounters(store, owner)


@encounter.command()
def show(number: Number, data: Data = None) -> None:
    """Print one as a scenario file."""
    from affray.desk.setup.editor import SetupEditor
    from affray.desk.setup.view import as_file

    print_file(as_file(SetupEditor(open_store(data), number)))


@encounter.command()
def copy(number: Number, data: Data = None) -> None:
    """Prepare another like it."""
    from affray.desk.encounters.saved import copy_encounter

    store = open_store(data)
    show_encounters(store, _owner_of(store, copy_encounter(store, number)))


@encounter.command()
def move(
    number: Number,
    to: Annotated[int, typer.Argument(metavar="OTHER", help="The encounter whose place it takes.")],
    data: Data = None,
) -> None:
    """Change the order."""
    from affray.desk.encounters.saved import move_encounter

    store = open_store(data)
    move_encounter(store, number, to)
    show_encounters(store, _owner_of(store, number))


@encounter.command()
def delete(
    number: Number, yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False, data: Data = None
) -> None:
    """Delete one. A fight that was started from it stays."""
    store = open_store(data)
    store.latest(number)
    if yes or typer.confirm(f"Delete encounter {number}? Its set-up, map and notes go for good."):
        store.delete_encounter(number)
        print(f"Deleted encounter {number}.")
    else:
        print("It is kept.")


@encounter.command()
def start(
    number: Number,
    anyway: Annotated[bool, typer.Option("--anyway", help="Even if the last fight is not carried over.")] = False,
    data: Data = None,
) -> None:
    """Play it in the terminal, with the party as it stands."""
    from affray.cli.conversation import Conversation
    from affray.desk.encounters.starting import start_encounter
    from affray.session.session import Session

    store = open_store(data)
    with offering_anyway():
        fight = start_encounter(store, number, "anyway" if anyway else "ask")
    Conversation(Session(store, fight)).run()

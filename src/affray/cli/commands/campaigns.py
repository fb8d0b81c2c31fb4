"""`affray campaign`, `affray export` and `affray restore`."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from affray.cli.arguments import Data, Rules, ScenarioName
from affray.cli.commands.encounters import offering_anyway, show_encounters
from affray.cli.data_folder import open_store
from affray.cli.output import complain, write_new
from affray.errors import Malformed, within

if TYPE_CHECKING:
    from affray.desk.campaigns.campaign import Campaign
    from affray.engine.ruleset import AnyFight
    from affray.formats.scenario import Scenario
    from affray.session.views.view import Row

campaign = typer.Typer(help="Keep characters between fights.", no_args_is_help=True, rich_markup_mode=None)

Name = Annotated[str, typer.Argument(metavar="CAMPAIGN")]

_TEXT_SUFFIXES = (
    *(".md", ".markdown", ".txt", ".text", ".log", ".bb", ".bbcode", ".html", ".htm"),
    *(".json", ".toml", ".csv", ".pdf", ".rtf", ".doc", ".docx", ".odt"),
)


def _opened(name: str, data: Path | None) -> Campaign:
    from affray.desk.campaigns.campaign import Campaign

    return Campaign.named(open_store(data), name)


def _characters(source: str, gather: Callable[[Scenario], AnyFight]) -> tuple[Scenario, AnyFight]:
    from affray.formats.scenario import read_scenario

    scenario = read_scenario(source)
    with within(source):
        if not scenario.get("combatant"):
            raise Malformed("it has no [[combatant]]. `affray import` makes a scenario of a crew or a spreadsheet.")
        return scenario, gather(scenario)


def _state(row: Row) -> str:
    counters = (f"{name} {left}" for name, left in row.counters)
    return ", ".join((row.condition, *(effect.text for effect in row.effects), *counters))


def _show(opened: Campaign, since: int | None = None) -> None:
    from affray.cli.screens.screen import Screen
    from affray.desk.campaigns.fights import reminders
    from affray.session.views.view import log, view

    screen, seen = Screen(), view(opened.session)
    if since is not None:
        screen.lines(log(opened.session, start=since))
    rows = [(row.name, row.stats, _state(row), ", ".join(row.weapons), row.outlook) for row in seen.rows]
    screen.table(f"{opened.title} ({seen.rules})", ("Name", "Stats", "State", "Weapons", "Outlook"), rows)
    for reminder in reminders(opened):
        print(reminder)


@campaign.command()
def new(name: Name, scenario: ScenarioName, rules: Rules = None, data: Data = None) -> None:
    """Start a roster from a file's PCs, or from everyone in it if it has none."""
    from affray.desk.campaigns.campaign import Campaign
    from affray.desk.campaigns.scenarios import written_rules
    from affray.formats.scenario import gather
    from affray.referee.party import players

    source, fight = _characters(scenario, partial(gather, rules=rules, warn=complain))
    written = written_rules(source, rules, fight)
    _show(Campaign.found(open_store(data), name, fight.rules, players(fight.roster()), written))


@campaign.command()
def add(name: Name, scenario: ScenarioName, data: Data = None) -> None:
    """Add a file's PCs to the roster, and any new gear to the campaign."""
    from affray.desk.campaigns.scenarios import with_new_gear
    from affray.formats.scenario import gather_under
    from affray.referee.party import players

    opened = _opened(name, data)
    source, fight = _characters(scenario, partial(gather_under, rules=opened.session.fight.rules))
    with opened.session.store.transaction():
        opened.adopt(with_new_gear(opened, source))
        opened.enroll(players(fight.roster()), Path(scenario).name)
    _show(opened)


@campaign.command()
def show(name: Annotated[str | None, typer.Argument(metavar="[CAMPAIGN]")] = None, data: Data = None) -> None:
    """Show a roster and its encounters, or list the campaigns."""
    from affray.cli.screens.screen import Screen
    from affray.session.storage.store import CAMPAIGN

    if name:
        _show(opened := _opened(name, data))
        show_encounters(open_store(data), opened.id)
    else:
        Screen().table("", ("Campaign", "Rules"), [(c.title, c.rules) for c in open_store(data).listing(CAMPAIGN)])


@campaign.command("rules")
def campaign_rules(
    name: Name,
    rules: Annotated[
        str | None, typer.Argument(metavar="[NAME_OR_FILE]", help="Take the place of its rules, options and own gear.")
    ] = None,
    data: Data = None,
) -> None:
    """Print a campaign's rules and own gear as a house-rule file, or give it others."""
    from affray.desk.table_rules import TableRules
    from affray.formats.house_rules import find_rules
    from affray.formats.writing import as_toml, commented

    opened = _opened(name, data)
    if rules:
        opened.adopt(TableRules.of_house(find_rules(rules)))
        _show(opened)
    else:
        book = opened.rules.rulebook
        if opened.rules.base:
            print(commented("It also has the own gear that it started with, which was not saved as text."), end="")
        print(as_toml({"name": book.name if book.text else opened.title} | opened.rules.as_document()), end="")


@campaign.command()
def carry(
    name: Name,
    fight: Annotated[
        int | None, typer.Argument(min=1, max=2**62, help="Its number. The default is the campaign's latest.")
    ] = None,
    anyway: Annotated[bool, typer.Option("--anyway", help="Even over changes made to the roster since.")] = False,
    data: Data = None,
) -> None:
    """Carry a finished fight's wounds, Morale and ammunition over to the roster."""
    from affray.desk.campaigns import fights as campaign_fights
    from affray.desk.campaigns.campaign import Campaign

    store = open_store(data)
    opened = Campaign.named(store, name)
    since = len(opened.session.events)
    campaign_fights.carry(store, opened, fight or campaign_fights.next_to_carry(store, opened), anyway=anyway)
    _show(opened, since)


@campaign.command("pass")
def pass_time(
    name: Name,
    time: Annotated[list[str], typer.Argument(help="Such as 10 minutes or 3 days.")],
    medic: Annotated[int, typer.Option(min=0, max=9, help="The Medical skill of whoever tends them.")] = 0,
    anyway: Annotated[bool, typer.Option("--anyway", help="Even if the last fight is not carried over.")] = False,
    data: Data = None,
) -> None:
    """Let time pass, and heal everyone by their rules."""
    from affray.desk.campaigns import fights as campaign_fights

    opened = _opened(name, data)
    since = len(opened.session.events)
    with offering_anyway():
        campaign_fights.pass_time(opened, " ".join(time), medic, "anyway" if anyway else "ask")
    _show(opened, since)


@campaign.command(context_settings={"ignore_unknown_options": True})
def edit(
    name: Name,
    ruling: Annotated[list[str], typer.Argument(help="A line as in a fight: set Oku ammo 20, remove Oku, undo, redo.")],
    data: Data = None,
) -> None:
    """Make one of the referee's rulings on the roster, or undo the last change."""
    opened = _opened(name, data)
    since = len(opened.session.events)
    if remark := opened.edit(" ".join(ruling)):
        print(remark)
    _show(opened, since)


@campaign.command()
def delete(
    name: Name, yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False, data: Data = None
) -> None:
    """Delete a campaign, even one that cannot be opened. Its encounters and fights stay."""
    from affray.desk.campaigns.campaign import saved_as
    from affray.desk.storage.keys import delete_with_keys

    store = open_store(data)
    saved = saved_as(store, name)
    if yes or typer.confirm(
        f'Delete "{saved.title}"? Its roster, rules and log go for good, and its encounters and fights stay.'
    ):
        delete_with_keys(store, saved.id)
        print(f'Deleted the campaign "{saved.title}".')
    else:
        print("It is kept.")


def export(
    what: Annotated[str, typer.Argument(metavar="FIGHT_OR_CAMPAIGN", help="A fight's number, or a campaign's name.")],
    file: Annotated[Path, typer.Argument(help="A new file, such as saturday.affray.")],
    data: Data = None,
) -> None:
    """Write a saved fight, or a campaign with its rules and fights, to one file."""
    from affray.desk.campaigns.campaign import Campaign
    from affray.desk.storage.exports import exported

    if file.suffix.lower() in _TEXT_SUFFIXES:
        fight = what if what.isdecimal() else "FIGHT"
        raise Malformed(
            f"{file}: an export is a file for `affray restore`, and not text, so name it {file.stem}.affray."
            f" For the story as text, use: affray log {fight} > {file.name}"
        )
    store = open_store(data)
    write_new(file, exported(store, int(what[:18]) if what.isdecimal() else Campaign.named(store, what).session.id))


def restore(file: Annotated[Path, typer.Argument(help="A file from `affray export`.")], data: Data = None) -> None:
    """Add an exported fight or campaign to those saved here."""
    from affray.desk.storage import exports
    from affray.formats.documents import read_bytes
    from affray.session.storage.store import CAMPAIGN

    with within(str(file)):
        content = read_bytes(file, exports.LARGEST_EXPORT)
    store = open_store(data)
    saved = store.fight(exports.restore(store, content, str(file)))
    print(f'Restored the campaign "{saved.title}".' if saved.kind == CAMPAIGN else f"Restored as fight {saved.id}.")

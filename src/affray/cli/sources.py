"""What a command that gives odds or simulates is to work on: a scenario, with or without a campaign in it."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from affray.cli.data_folder import open_store
from affray.cli.output import complain
from affray.errors import Ambiguous, NotFound
from affray.names import fold, listed

if TYPE_CHECKING:
    from affray.analysis.changes import WithParty
    from affray.desk.campaigns.campaign import Campaign
    from affray.desk.setup.editor import SetupEditor
    from affray.desk.storage.desk_store import DeskStore
    from affray.formats.scenario import Scenario


def source_named(name: str, campaign: str | None, data: Path | None) -> Scenario | WithParty:
    from affray.formats.scenario import read_scenario

    if campaign is None:
        return read_scenario(name)
    from affray.desk.setup.editor import SetupEditor

    found = encounter_named(name, *as_it_stands(campaign, data))
    return found.with_party() if isinstance(found, SetupEditor) else found


def encounter_named(name: str, store: DeskStore, campaign: Campaign) -> SetupEditor | WithParty:
    """A file, else one of the campaign's encounters by its number or title, else a bundled example."""
    from affray.desk.campaigns.scenarios import with_party
    from affray.desk.encounters.view import encounter_rows
    from affray.desk.setup.editor import SetupEditor
    from affray.formats.scenario import read_scenario

    rows = [] if Path(name).is_file() else encounter_rows(store, campaign)
    named = [row for row in rows if name == str(row.id)] or [row for row in rows if fold(name) == fold(row.title)]
    if len(named) > 1:
        raise Ambiguous(f'"{name}" could be encounter {listed((str(row.id) for row in named), "or")}. Give its number.')
    if not named and name.isdecimal() and rows:
        raise NotFound(f"{campaign.title} has no encounter {name[:20]}. `affray encounter list --campaign` shows them.")
    return SetupEditor(store, named[0].id) if named else with_party(campaign, read_scenario(name))


def as_it_stands(name: str, data: Path | None) -> tuple[DeskStore, Campaign]:
    """A campaign, with a warning of any fight that its roster lacks."""
    from affray.desk.campaigns.campaign import Campaign
    from affray.desk.campaigns.fights import reminders

    campaign = Campaign.named(store := open_store(data), name)
    for reminder in reminders(campaign):
        complain(reminder)
    return store, campaign

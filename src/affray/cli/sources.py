"""What a command that gives odds or simulates is to work on: a scenario, with or without a campaign in it."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from affray.cli.data_folder import open_store
from affray.cli.output import complain

if TYPE_CHECKING:
    from affray.analysis.changes import WithParty
    from affray.desk.campaigns.campaign import Campaign
    from affray.formats.scenario import Scenario


def source_named(name: str, campaign: str | None, data: Path | None) -> Scenario | WithParty:
    from affray.formats.scenario import read_scenario

    if campaign is None:
        return read_scenario(name)
    from affray.desk.campaigns.scenarios import with_party

    return with_party(as_it_stands(campaign, data), read_scenario(name))


def as_it_stands(name: str, data: Path | None) -> Campaign:
    """A campaign, with a warning of any fight that its roster lacks."""
    from affray.desk.campaigns.campaign import Campaign
    from affray.desk.campaigns.fights import reminders

    campaign = Campaign.named(open_store(data), name)
    for reminder in reminders(campaign):
        complain(reminder)
    return campaign

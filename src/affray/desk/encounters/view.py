"""Encounters as a list shows them."""

from msgspec import Struct

from affray.desk.campaigns.campaign import Campaign
from affray.desk.campaigns.fights import Fought, fights_of
from affray.desk.encounters.saved import encounters_of
from affray.desk.setup.state import Setup, count_of
from affray.desk.storage.desk_store import DeskStore
from affray.formats.maps import map_title


class EncounterRow(Struct):
    id: int
    version: int
    title: str
    state: str  # "prepared", "running" or "fought"
    rules: str
    opposition: str
    map: str
    notes: str
    fight: Fought | None


def encounter_rows(store: DeskStore, campaign: Campaign | None) -> list[EncounterRow]:
    fought = {fight.id: fight for fight in fights_of(store, campaign)} if campaign else {}
    rows, party = [], campaign.title if campaign else None
    for saved, setup in encounters_of(store, campaign.id if campaign else 0):
        fight = (fought.get(saved.fight) or Fought.of(store.fight(saved.fight))) if saved.fight else None
        scenario = setup.scenario
        rows.append(
            EncounterRow(
                saved.id,
                saved.version,
                fight.title if fight else str(scenario.get("title") or setup.usual_title(party)),
                "prepared" if not fight else "fought" if fight.finished else "running",
                setup.rulebook.name,
                opposition(setup),
                map_title(scenario["map"]) if "map" in scenario else "",
                str(scenario.get("about", "")),
                fight,
            )
        )
    return rows


def opposition(setup: Setup) -> str:
    """Such as `3 x Thug, Boss`: everyone who is not on the party's side or allied with it."""
    friends = setup.party_sides()
    foes = ((count_of(entry), str(entry.get("name", ""))) for entry in setup.entries if entry["side"] not in friends)
    return ", ".join(f"{count} \u00d7 {name}" if count > 1 else name for count, name in foes)

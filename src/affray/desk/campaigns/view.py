"""A campaign as its page shows it, and the edits that the page makes."""

import re

from msgspec import Struct
from msgspec.structs import replace

from affray.desk.campaigns.amending import as_written
from affray.desk.campaigns.campaign import Campaign
from affray.desk.campaigns.fights import Fought, fights_of
from affray.desk.setup.newcomers import respelled
from affray.desk.setup.sheets import Box
from affray.desk.setup.state import GEAR, PLACING, Entry
from affray.desk.setup.view import Forms, forms
from affray.desk.storage.desk_store import DeskStore
from affray.engine.characters.roster import enlist, fields_of, with_main_dice
from affray.engine.combatant import PERSONAL, Combatant, Gauge
from affray.engine.conditions import DEAD
from affray.engine.fields import Field
from affray.engine.ruleset import AnyFight
from affray.errors import Illegal, Mistake, within
from affray.names import printable
from affray.referee.rulings import editable
from affray.session.views.view import Line, Row, log, view

LOG_LINES = 200


class Track(Struct):
    """A gauge that a field sets outright, so that its boxes can be ticked."""

    field: str
    gauge: Gauge
    values: list[int]  # the field's value for no box ticked, for one, and so on


class CampaignView(Struct):
    id: int
    version: int
    title: str
    rules: str
    undo: str | None
    redo: str | None
    rows: list[Row]
    keys: dict[str, str]  # by member: what an edit calls them
    written: dict[str, Entry]  # by member: what their form starts with
    tracks: dict[str, list[Track]]  # by member
    heals: bool  # whether the game has rules for recovery
    fights: list[Fought]
    log: list[Line]
    forms: Forms
    editable: list[Box]


def campaign_view(store: DeskStore, campaign: Campaign) -> CampaignView:
    session, fight = campaign.session, campaign.session.fight
    rows = {row.id: row for row in view(session).rows}
    blanks = forms(nobody_in(campaign))
    boxes = {box.name: box for box in blanks.boxes}
    fields = [field for field in editable(fight) if field.name not in (*PLACING, "initiative", "routed")]
    first = (*GEAR, *PERSONAL, *(box.name for box in blanks.boxes if box.section == "main"))
    fields.sort(key=lambda field: (field.name not in first, field.in_scenario, field not in fight.rules.fields))
    return CampaignView(
        session.id,
        session.version,
        campaign.title,
        fight.rules.title,
        _named(fight, session.undo_label),
        _named(fight, session.redo_label),
        [rows[c.id] for c in sorted(campaign.party, key=lambda c: c.body.condition == DEAD)],
        campaign.keys(),
        {c.id: as_written(fight, c) for c in campaign.party},
        {c.id: _tracks(fight, c) for c in campaign.party},
        campaign.heals,
        fights_of(store, campaign),
        log(session, start=max(0, len(session.events) - LOG_LINES)),
        blanks,
        [
            boxes.get(field.name)
            or Box(field.name, field.help, "choice" if field.values else "text", "more", field.values)
            for field in fields
        ],
    )


def _named(fight: AnyFight, label: str | None) -> str | None:
    return label and re.sub(r"@(\w+)", lambda at: fight.name(at[1]) if at[1] in fight.people else at[0], label)


def nobody_in(campaign: Campaign) -> AnyFight:
    return replace(campaign.session.fight, people={})


def _tracks(fight: AnyFight, c: Combatant) -> list[Track]:
    tracks = []
    for index, gauge in enumerate(c.body.gauges()):
        field = next((field for field in fight.rules.fields if field.name == gauge.field and field.in_scenario), None)
        lost = {_lost(fight, c, field, value, index): value for value in range(gauge.full, -1, -1)} if field else {}
        if field and all(boxes in lost for boxes in range(gauge.full + 1)):
            tracks.append(Track(field.name, gauge, [lost[boxes] for boxes in range(gauge.full + 1)]))
    return tracks


def _lost(fight: AnyFight, c: Combatant, field: Field, value: int, index: int) -> int | None:
    """How far from full that value would leave a gauge."""
    try:
        field.put(copy := replace(c), value)
        fight.rules.complete(copy)
    except Mistake:
        return None
    gauge: Gauge = copy.body.gauges()[index]
    return gauge.full - gauge.now


def enroll(campaign: Campaign, entries: list[Entry]) -> None:
    fight = nobody_in(campaign)
    for entry in entries:
        with within(printable(str(entry.get("name", "the newcomer")))[:60]):
            written = respelled(entry, (f.name for f in fields_of(fight)))
            enlist(fight, with_main_dice({"role": "pc", "side": "Party"} | written))
    if not fight.people:
        raise Illegal("There is nobody to add.")
    campaign.enroll(fight.roster())

"""The whole evening: a campaign's encounters made ready to be simulated in order, and the result as a page shows it."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from affray.ai.tables import QuietTable
from affray.analysis import charts
from affray.analysis.changes import WithParty, changed
from affray.analysis.evening import ENCOUNTER_COLUMNS, PC_COLUMNS, Encounter, Evening, simulate_evening
from affray.analysis.simulation import some_seed
from affray.analysis.summaries import spread
from affray.analysis.unplayed import unplayed_said
from affray.desk.campaigns.campaign import Campaign
from affray.desk.campaigns.fights import reminders
from affray.desk.setup.danger import Assessment, Danger, Running
from affray.desk.setup.editor import SetupEditor, has_it_all
from affray.desk.setup.state import Entry, place
from affray.desk.storage.desk_store import DeskStore
from affray.engine.ruleset import AnyFight
from affray.errors import Illegal, Stale, within
from affray.names import counted, fold, percent

MOST_ENCOUNTERS = 20
USUAL_REST = "10 minutes"
_SETTLED = ("at", "arrives")  # the fight has worked these out, and a member who comes in takes them over


class Planned(Struct):
    encounter: int
    rest: str = ""  # before it, such as `10 minutes`


def rests_between(encounters: int, times: Sequence[str]) -> list[str]:
    """The rest before each encounter, from one time for every gap or one for each. With none, the usual."""
    times = ["" if fold(time) in ("none", "0") else time for time in times] or [USUAL_REST]
    if len(times) not in (1, gaps := encounters - 1):
        raise Illegal(f"There are {len(times)} rests for {counted(gaps, 'gap')}. Give one for all, or one for each.")
    return ["", *(times * gaps if len(times) == 1 else times)]


def in_order(
    campaign: Campaign,
    sources: Sequence[SetupEditor | WithParty],
    rests: Sequence[str],
    medic: int,
    warn: Callable[[str], None] = lambda message: None,
) -> list[Encounter]:
    """`rests` has the time before each encounter, or nothing for no rest."""
    if not 1 <= len(sources) <= MOST_ENCOUNTERS:
        raise Illegal(f"An evening has from 1 to {MOST_ENCOUNTERS} encounters.")
    encounters: list[Encounter] = []
    for source, time in zip(sources, rests, strict=True):
        issue = None
        if isinstance(source, SetupEditor):
            issue = partial(_issue, {c.id: source.setup.placings[c.id] for c in source.party}, bool(encounters))
            source = source.with_party()
        with within(str(source.scenario.get("title", ""))):
            fight = changed(source, {}, warn)
            if not any(c.id in fight.people for c in campaign.party):
                raise Illegal("nobody from the roster is in it.")
        with within("rest"):
            if (rest := campaign.rest(time, medic) if time else None) and campaign.heals:
                rest.apply(campaign.session.fight.copy(), QuietTable(0))  # so that a refusal comes now
        encounters.append(Encounter(fight, issue, rest))
    return encounters


def _issue(placings: dict[str, Entry], after_a_fight: bool, fight: AnyFight) -> None:
    """As when an encounter is started: once a fight is carried over, gear that they already have is not refilled."""
    for who, placing in placings.items():
        left_out = (*_SETTLED, "weapons", "armor") if after_a_fight and has_it_all(fight, who, placing) else _SETTLED
        place(fight, fight[who], {key: value for key, value in placing.items() if key not in left_out})


def assessed(store: DeskStore, campaign: Campaign, plan: Sequence[Planned], medic: int, n: int) -> Assessment:
    editors = [SetupEditor(store, step.encounter) for step in plan[: MOST_ENCOUNTERS + 1]]
    if any(editor.setup.campaign != campaign.id for editor in editors):
        raise Stale("One of those encounters is no longer this campaign's.")
    encounters = in_order(campaign, editors, [step.rest for step in plan], medic)
    roster, note = campaign.session.fight, " ".join(reminders(campaign))

    def drawn(evening: Evening) -> Danger:
        return replace(_drawn(evening), note=note)

    def assessment(running: Running) -> Danger:
        def so_far(evening: Evening) -> None:
            running.so_far(partial(drawn, evening))

        with running.workers() as workers:
            return drawn(simulate_evening(roster, encounters, n, some_seed(None), workers, so_far))

    return assessment


def _drawn(evening: Evening) -> Danger:
    lives = [(name, pc.sees_the_end, charts.SIDE_COLORS[0]) for name, pc in evening.pcs.items()]
    deaths = [(name, pc.dies, charts.RED) for name, pc in evening.pcs.items()]
    return Danger(
        evening.setting,
        [(what, percent(share.p), f"{spread(share)}%") for what, share in evening.headlines().items()],
        [(title, charts.bars(title, rows)) for title, rows in (("Sees the end", lives), ("Dies", deaths))],
        [("Encounters", evening.encounters_table(), ENCOUNTER_COLUMNS), ("PCs", evening.pcs_table(), PC_COLUMNS)],
        unplayed=unplayed_said(evening.unplayed),
    )

"""Which saved fights are a campaign's, and which could be carried over to it."""

from typing import Literal, Self

from msgspec import DecodeError, Struct

from affray.desk.campaigns.campaign import Campaign, arrived_pc
from affray.desk.table_rules import TableRules
from affray.engine.ruleset import AnyFight
from affray.errors import Illegal, Mistake, NeedsConsent
from affray.rules import rule_set
from affray.session.session import Session
from affray.session.storage.codec import Codec
from affray.session.storage.store import SavedFight, Store

Settling = Literal["ask", "carry", "anyway"]  # what to do about a fight whose result the roster lacks


class Fought(Struct):
    id: int
    title: str
    status: str
    saved: str
    finished: bool
    carried: bool = False
    own: bool = False  # the campaign was brought into it, or it was carried over
    changed: bool = False  # since it was carried over

    @classmethod
    def of(cls, fight: SavedFight, *, carried: bool = False, own: bool = False, changed: bool = False) -> Self:
        return cls(fight.id, fight.title, fight.status, fight.saved, bool(fight.finished), carried, own, changed)

    @property
    def due(self) -> bool:
        """The roster lacks its result."""
        return self.own and self.finished and (self.changed or not self.carried)


def begin(
    store: Store,
    fight: AnyFight,
    rules: TableRules,
    campaign: Campaign | None,
    seed: int | None = None,
    *,
    referee_types: bool = False,
) -> Session:
    """Start a fight. `rules` become its campaign's, or with none are kept for a campaign that may start from it."""
    with store.transaction():
        session = Session.start(store, fight, seed, referee_types=referee_types)
        if campaign:
            store.assign(session.id, campaign.id, campaign.session.step)
            campaign.adopt(rules)
        else:
            rules.keep_with(store, session.id)
    return session


def own_fights(campaign: Campaign) -> list[SavedFight]:
    """The latest saved first. A fight that was carried over and has come back from an export is one of them."""
    fights = campaign.session.store.fights()
    own = {fight.uid: fight for fight in fights if fight.campaign == campaign.id}
    missing = campaign.sources - own.keys()
    own |= {fight.uid: fight for fight in reversed(fights) if not fight.campaign and fight.uid in missing}
    return [fight for fight in fights if own.get(fight.uid) == fight]


def fights_of(store: Store, campaign: Campaign) -> list[Fought]:
    """Its own, and the finished ones of the same game that are no campaign's. The latest started first."""
    own, sources, roster = own_fights(campaign), campaign.sources, store.fight(campaign.id)
    found = []
    for fight in sorted(store.fights(), reverse=True):
        if fight in own or (fight.finished and not fight.campaign and same_game(fight, roster)):
            carried = fight in own and fight.uid in sources
            changed = carried and _changed(store, campaign, fight)
            found.append(Fought.of(fight, carried=carried, own=fight in own, changed=changed))
    return found


def changed_since_carried(store: Store, number: int) -> bool | None:
    """None if that fight has not been carried over to its campaign."""
    saved = store.fight(number)
    campaign = Campaign.numbered(store, saved.campaign) if saved.campaign else None
    return _changed(store, campaign, saved) if campaign and saved.uid in campaign.sources else None


def _changed(store: Store, campaign: Campaign, saved: SavedFight) -> bool:
    state = _as_it_stands(store, saved)
    return bool(state and campaign.to_carry(saved.uid, state))


def _as_it_stands(store: Store, saved: SavedFight) -> AnyFight | None:
    """Without reading its log. A damaged fight says so when it is opened, and must not spoil a list."""
    try:
        return (
            Codec(lambda digest: store.part(saved.id, digest)).load_checkpoint(store.moment(saved.id, saved.head)).fight
        )
    except (Mistake, DecodeError, LookupError, TypeError):
        return None


def reminders(campaign: Campaign) -> list[str]:
    """What the roster lacks of its fights."""
    own = [fight for fight in fights_of(campaign.session.store, campaign) if fight.own]
    said = [
        f'"{fight.title}" (fight {fight.id}) has changed since it was carried over. Carry it again.'
        for fight in own
        if fight.due and fight.changed
    ]
    if own and own[0].due and not own[0].carried:
        said.append(f'Their last fight, "{own[0].title}", is not carried over yet, so the roster lacks its wounds.')
    return said


def next_to_carry(store: Store, campaign: Campaign) -> int:
    """Its latest fight that is due. Failing that, its latest, or the latest of no campaign with a member in it."""
    fought = {fight.id: fight for fight in fights_of(store, campaign)}
    latest_first = [saved for saved in store.fights() if saved.id in fought]
    members = {c.id for c in campaign.party}

    def concerns_it(saved: SavedFight) -> bool:
        state = None if fought[saved.id].own or not members else _as_it_stands(store, saved)
        return not state or bool(members & state.people.keys())

    due = [saved for saved in latest_first if fought[saved.id].due]
    if not (chosen := next(filter(concerns_it, due or latest_first), None)):
        raise Illegal(f"{campaign.title} has no fight to carry over. To carry another, give its number.")
    return chosen.id


def same_game(one: SavedFight, other: SavedFight) -> bool:
    try:
        return rule_set(one.rules).combatant is rule_set(other.rules).combatant
    except Mistake:  # another package's game, since removed
        return False


def carry(store: Store, campaign: Campaign, number: int, *, anyway: bool = False) -> None:
    """Carry a fight over. If it belongs to no campaign it joins this one, in place of any other copy of it."""
    with store.transaction():
        saved = store.fight(number)
        if saved.campaign not in (0, campaign.id) and not anyway:
            raise NeedsConsent(
                f'"{saved.title}" is a fight of the campaign {store.fight(saved.campaign).title},'
                f" not of {campaign.title}. Choose another fight, or carry it anyway."
            )
        copies = [fight for fight in store.fights() if fight.campaign == campaign.id and fight.uid == saved.uid]
        mustered = copies[0].mustered if copies else 0
        campaign.carry(Session(store, number), mustered=mustered, anyway=anyway)
        if not saved.campaign:
            for copy in copies:
                store.assign(copy.id, 0)
            store.assign(number, campaign.id, mustered)


def settle(campaign: Campaign, settling: Settling, risk: str) -> None:
    """Before the party moves on, see to its fights since the last that was carried over, and any that have changed."""
    if settling == "anyway":
        return
    store = campaign.session.store
    own = [fight for fight in reversed(fights_of(store, campaign)) if fight.own]
    last = max((fight.id for fight in own if fight.carried), default=0)
    # Of those not carried, only the latest counts: the roster can take one, and the rest were given up for it.
    lacking = [fight for fight in own if fight.changed] + [fight for fight in own if fight.id > last][-1:]
    for fight in lacking:
        named = f'"{fight.title}" (fight {fight.id})'
        if not fight.finished:
            raise NeedsConsent(f"{named} is not over. {risk}.", code="not-finished")
        if settling == "ask":
            state = "has changed since it was carried over" if fight.changed else "is not carried over yet"
            raise NeedsConsent(f"{named} {state}. {risk}.", code="not-carried")
        carry(store, campaign, fight.id)


def pass_time(campaign: Campaign, time: str, medic: int, settling: Settling) -> None:
    with campaign.session.store.transaction():
        settle(campaign, settling, "Its wounds would miss this rest")
        campaign.pass_time(time, medic)


def found_from(store: Store, name: str, number: int) -> Campaign:
    """A new campaign, with a finished fight's rules, and its PCs as it left them."""
    fight = Session(store, number).fight
    if not fight.outcome or not any(map(arrived_pc, fight.people.values())):
        raise Illegal(f'"{fight.title}" must be finished, and have a PC in it.')
    with store.transaction():
        campaign = Campaign.found(store, name, fight.rules, (), TableRules.kept_with(store, number))
        carry(store, campaign, number, anyway=True)
    return campaign

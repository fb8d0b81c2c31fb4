"""Which saved fights are a campaign's, and which could be carried over to it."""

from msgspec import Struct

from affray.desk.campaign import Campaign, arrived_pc
from affray.desk.setup import Bench
from affray.desk.shelf import Shelf
from affray.errors import Illegal, Mistake
from affray.rules import rule_set
from affray.session.session import Session
from affray.session.store import CAMPAIGN, SavedFight

_FOUGHT_BY = "fought by"  # a fight's uid to its campaign's
_MUSTERED = "mustered"  # a fight's uid to its campaign's, and the step that the roster was at


class Fought(Struct):
    id: int
    title: str
    status: str
    saved: str
    finished: bool
    carried: bool
    own: bool  # the campaign was brought into it


def claim(shelf: Shelf, campaign: Campaign, fight: Session) -> None:
    shelf.put(_FOUGHT_BY, fight.uid, campaign.session.uid)


def start(bench: Bench) -> int:
    """Start the fight that is set up, and return its number."""
    session = Session.start(bench.shelf, bench.fight())
    if bench.campaign:
        claim(bench.shelf, bench.campaign, session)
        bench.shelf.put(_MUSTERED, session.uid, _standing(bench.shelf, bench.campaign))
        bench.remember_rules(bench.campaign)
    return session.id


def fights_of(shelf: Shelf, campaign: Campaign) -> list[Fought]:
    """Its own, and the finished ones of the same game that are no other campaign's. The latest started first."""
    session, owners = campaign.session, shelf.all_of(_FOUGHT_BY)
    carried, roster = campaign.sources, shelf.fight(session.id)
    found = []
    for fight in sorted(shelf.fights(), reverse=True):
        own = owners.get(fight.uid) == session.uid or fight.uid in carried
        if own or (fight.finished and fight.uid not in owners and same_game(fight, roster)):
            found.append(
                Fought(
                    fight.id, fight.title, fight.status, fight.saved, bool(fight.finished), fight.uid in carried, own
                )
            )
    return found


def same_game(one: SavedFight, other: SavedFight) -> bool:
    try:
        return rule_set(one.rules).combatant is rule_set(other.rules).combatant
    except Mistake:  # another package's game, since removed
        return False


def campaign_of(shelf: Shelf, fight: int) -> int | None:
    uid = shelf.all_of(_FOUGHT_BY).get(shelf.fight(fight).uid)
    return next((saved.id for saved in shelf.fights(CAMPAIGN) if saved.uid == uid), None)


def _standing(shelf: Shelf, campaign: Campaign) -> list[object]:
    return [campaign.session.uid, shelf.fight(campaign.session.id).head]


def carry(shelf: Shelf, campaign: Campaign, number: int, *, anyway: bool = False) -> None:
    fight = Session(shelf, number)
    # Gear that was issued at the set-up makes them differ from the roster, which has lost nothing by it.
    campaign.carry(fight, anyway=anyway or shelf.all_of(_MUSTERED).get(fight.uid) == _standing(shelf, campaign))
    claim(shelf, campaign, fight)


def found_from(shelf: Shelf, name: str, number: int) -> Campaign:
    """A new campaign, with a finished fight's PCs as it left them."""
    fight = Session(shelf, number).fight
    if not fight.outcome or not any(map(arrived_pc, fight.people.values())):
        raise Illegal(f'"{fight.title}" must be finished, and have a PC in it.')
    campaign = Campaign.found(shelf, name, fight.rules, ())
    carry(shelf, campaign, number)
    return campaign

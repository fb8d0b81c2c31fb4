"""The list of encounters: whose each is, and adding, copying and moving one."""

from contextlib import suppress
from itertools import count

from msgspec import DecodeError, json
from msgspec.structs import replace

from affray.desk.campaigns.campaign import Campaign
from affray.desk.rulebooks import Rulebook
from affray.desk.setup.editor import SetupEditor
from affray.desk.setup.state import Setup, blank
from affray.desk.storage.desk_store import DeskStore, Latest
from affray.desk.table_rules import RULES_KEYS, TableRules
from affray.engine import fields as read
from affray.engine.characters.roster import stem
from affray.errors import Stale
from affray.names import fold
from affray.rules import rule_set_names
from affray.session.storage.store import CAMPAIGN


def _all_of(store: DeskStore, campaign: int) -> list[tuple[Latest, Setup]]:
    campaigns, found = {saved.id for saved in store.fights(CAMPAIGN)}, []
    for saved in store.encounters():
        with suppress(DecodeError):  # a damaged one must not hide the others
            setup = json.decode(saved.data, type=Setup)
            if campaign == (setup.campaign if setup.campaign in campaigns else 0):
                found.append((saved, setup))
    return found


def encounters_of(store: DeskStore, campaign: int) -> list[tuple[Latest, Setup]]:
    """In order, less any that was left blank. With 0, those outside any campaign."""
    return [(saved, setup) for saved, setup in _all_of(store, campaign) if saved.fight or not _is_blank(setup)]


def _is_blank(setup: Setup) -> bool:
    """Its rules alone make no encounter: they live on in the campaign, or in the next that is opened outside any."""
    placed = any(placing.keys() - {"side"} for placing in setup.placings.values())
    return not (setup.people or setup.staying or placed or setup.scenario.keys() - RULES_KEYS)


def prepared(store: DeskStore, campaign: int) -> list[SetupEditor]:
    """Those not yet started, in order. Each one's `fight()` has the party as it stands, or raises why it cannot."""
    return [SetupEditor(store, saved.id) for saved, _ in encounters_of(store, campaign) if not saved.fight]


def notes_on(store: DeskStore, fight: int) -> str:
    """Those of the encounter that the fight was started from, if there is one."""
    setups = (json.decode(saved.data, type=Setup) for saved in store.encounters() if saved.fight == fight)
    return next((str(setup.scenario.get("about", "")) for setup in setups), "")


def new_encounter(store: DeskStore, campaign: int = 0) -> int:
    """A blank one, under the campaign's rules. Outside any, it has the rules and own gear of the latest there."""
    with store.transaction():
        others = _all_of(store, campaign)
        if campaign:
            rules = Campaign.numbered(store, campaign).rules
        else:
            latest = max(others, key=lambda pair: pair[0].id, default=None)
            rules = latest[1].rules if latest else TableRules(Rulebook(rule_set_names()[0]))
        setup = replace(blank(rules), campaign=campaign, adopted=rules.written() if campaign else None).encoded()
        unused = (saved.id for saved, _ in others[-1:] if not saved.version and saved.data == setup)
        return next(unused, 0) or store.add_encounter(setup, version=0)


def copy_encounter(store: DeskStore, encounter: int) -> int:
    """A prepared one like it, straight after it, with a numbered title."""
    with store.transaction():
        editor = SetupEditor(store, encounter)
        setup = editor.setup
        if title := setup.scenario.get("title"):
            taken = {fold(str(other.scenario.get("title"))) for _, other in encounters_of(store, setup.campaign)}
            titles = (f"{stem(title)[: read.LONGEST_TEXT - 5]} {number}" for number in count(2))
            setup.scenario["title"] = next(title for title in titles if fold(title) not in taken)
        order = [saved.id for saved in store.encounters()]
        copy = store.add_encounter(replace(setup, amendment=None).encoded())
        order.insert(order.index(encounter) + 1, copy)
        store.order_encounters(order)
    return copy


def move_encounter(store: DeskStore, encounter: int, to: int) -> None:
    """Put it where the encounter numbered `to` is, which makes way."""
    with store.transaction():
        order = [saved.id for saved in store.encounters()]
        if not {encounter, to} <= set(order):
            raise Stale("That encounter is no longer here.")
        index = order.index(to)
        order.remove(encounter)
        order.insert(index, encounter)
        store.order_encounters(order)

"""Giving house rules another name, on the list and wherever they are still to be played by."""

from contextlib import suppress

from msgspec import DecodeError, json
from msgspec.structs import replace

from affray.desk import rulebooks
from affray.desk.rulebooks import Rulebook
from affray.desk.setup.state import Setup
from affray.desk.storage.desk_store import DeskStore
from affray.desk.table_rules import TableRules
from affray.errors import Illegal, Mistake
from affray.names import fold
from affray.rules import is_rule_set
from affray.session.storage.store import CAMPAIGN


def rename_house_rules(store: DeskStore, old: str, wanted: str) -> None:
    """A fight that has begun keeps the name that it began with."""
    new = rulebooks.read_name(wanted)

    def book(was: Rulebook) -> Rulebook:
        if was.text and was.name == old:
            with suppress(Mistake):  # for another package's game, since removed
                return replace(TableRules.of_house(replace(was.read(), name=new)).rulebook, file=was.file)
        return was

    def table(rules: TableRules) -> TableRules:
        return replace(rules, rulebook=book(rules.rulebook))

    def in_setup(data: bytes) -> bytes:
        with suppress(DecodeError):
            setup = json.decode(data, type=Setup)
            setup.rulebook, setup.adopted = book(setup.rulebook), setup.adopted and table(setup.adopted)
            setup.amendment = setup.amendment and (table(setup.amendment[0]), table(setup.amendment[1]))
            return setup.encoded()
        return data

    with store.transaction():
        listed = rulebooks.rulebooks(store)
        if is_rule_set(new) or any(fold(name) == fold(new) and name != old for name in listed):
            raise Illegal(f'There are already rules called "{new}".')
        if old in listed and listed[old].text:
            rulebooks.forget(store, old)
            rulebooks.put(store, book(listed[old]))
        for campaign in store.fights(CAMPAIGN):
            if (rules := TableRules.kept_with(store, campaign.id)) and table(rules) != rules:
                table(rules).keep_with(store, campaign.id)
                store.set_rules(campaign.id, campaign.rules, new)
        store.rewrite_setups(in_setup)

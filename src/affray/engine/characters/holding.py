"""Putting a weapon in someone's hand outside play, at no cost."""

from contextlib import suppress

from affray.engine.combatant import Combatant
from affray.engine.hooks import EngineFight
from affray.errors import Illegal, Mistake
from affray.names import fold


def hold(fight: EngineFight, c: Combatant, weapon: str) -> None:
    """Their own, as it is fitted and loaded, if they carry one of that name. If not, a new one replaces them all."""
    fields = {field.name: field for field in fight.rules.fields}
    if "in-hand" in fields:
        with suppress(Mistake):
            fields["in-hand"].put(c, weapon)
            return
    if "weapons" not in fields:
        raise Illegal(f"{fight.rules.name} has no weapons to choose from.")
    fields["weapons"].put(c, [])
    if fold(weapon) not in map(fold, fight.rules.weapon_names(c)):  # those that are left are their bare hands
        fields["weapons"].put(c, [weapon])
    fight.rules.complete(c)

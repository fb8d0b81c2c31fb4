"""The ids by which players know renamed NPCs.

An id is a digest of the name that someone began with, so a player who had it could test a guess at that name.
"""

import re
from typing import Any

from msgspec import Raw, json

from affray.engine.characters.roster import id_for
from affray.engine.ruleset import AnyFight


def swapped(fight: AnyFight, value: Any) -> Raw:
    """As JSON, with each such id and that of the present name changing places. It suits requests and replies."""
    pairs: dict[bytes, bytes] = {}
    for c in fight.people.values():
        if c.role != "pc" and c.id != id_for(c.name):
            own, alias = c.id.encode(), id_for(c.name, fight.people).encode()
            pairs |= {own: alias, alias: own}
    data = json.encode(value)
    return Raw(re.sub(b"|".join(map(re.escape, pairs)), lambda found: pairs[found[0]], data) if pairs else data)

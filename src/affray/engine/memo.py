"""What has been worked out for one situation, kept for the next fight that comes to it.

Everything here is a pure function of its key, so a result never depends on what is remembered. A memo serves fights
that began from one state, in which an id stands for all that a fight cannot change. Live play starts a new one each
time, since the referee can change anything.
"""

from collections.abc import Hashable
from typing import Any

from affray.engine.actions import Action, Plan, plan
from affray.engine.combatant import Combatant
from affray.engine.fight import AnyFight
from affray.engine.trees import Trees

_MOST = 60_000  # entries, of about 1 kB


class Memo:
    def __init__(self) -> None:
        self._minds: dict[Hashable, dict[Hashable, Any]] = {}
        self._size = 0
        self.trees = Trees()

    def mind(self, fight: AnyFight, actor: Combatant) -> dict[Hashable, Any]:
        """All that is remembered for someone in this state."""
        own = fight.rules.tactician.own(fight, actor)
        key = (actor.id, actor.place, actor.cover, actor.hidden, own, fight.ground, fight.lasting, fight.surprise)
        found = self._minds.get(key)
        if found is None:
            found = self._minds[key] = {}
        return found

    def keep(self, mind: dict[Hashable, Any], key: Hashable, value: Any) -> Any:
        self._size += 1
        if self._size > _MOST:
            self._minds, self._size = {}, 0
        mind[key] = value
        return value

    def plan(self, fight: AnyFight, actor: Combatant, action: Action) -> Plan:
        """An attack is remembered. A move is not, since anyone may be in its way."""
        rules = fight.rules
        scene = rules.tactician.scene(fight, actor, action) if rules.verbs[action.name].attack else None
        if scene is None or action.beside:
            return plan(fight, actor, action)
        parts = [action, scene]
        for who in action.targets:
            parts.append(look(fight, fight.people[who]))
        mind, key = self.mind(fight, actor), tuple(parts)
        found: Plan = mind.get(key) or self.keep(mind, key, plan(fight, actor, action))
        return found


def look(fight: AnyFight, c: Combatant) -> Hashable:
    """Someone as an attacker finds them."""
    seen = fight.rules.tactician.seen(fight, c)
    return c.id, c.place, c.speed, c.evading, c.prone, c.cover, c.body.condition, c.left, seen


def beside(fight: AnyFight, actor: Combatant, target: str) -> Hashable:
    """A `scene` for an attack that can catch the target's neighbors."""
    found = fight.neighbors(fight.people[target], actor)
    return tuple([look(fight, c) for c in found]) if found else ()

"""What the best defense keeps small, in order."""

from collections.abc import Sequence

from affray.engine.conditions import DEAD, DOWN, HURT, OUT, SERIOUS, STUNNED, UNHURT
from affray.engine.forecast import Fate
from affray.rules.classic.bodies import Person

Risks = Sequence[float]

UNSTUNNED = slice(4, 6)  # those that a stun wipes out, whatever follows it


def risks(body: Person) -> Risks:
    """Down, serious or worse, dead, and points left. The last two settle any tie, and tell the conditions apart."""
    condition = body.condition
    return (
        condition in DOWN,
        condition in (SERIOUS, DEAD),
        condition == DEAD,
        -sum(body.stats),
        -(condition in (UNHURT, HURT)),
        -(condition == UNHURT),
    )


def fate(expected: Risks) -> Fate:
    down, grave, dead, _, unstunned, unhurt = map(float, expected)
    return {
        UNHURT: -unhurt,
        HURT: unhurt - unstunned,
        STUNNED: 1 + unstunned - down,
        OUT: down - grave,
        SERIOUS: grave - dead,
        DEAD: dead,
    }

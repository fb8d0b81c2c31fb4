"""Who can see someone invisible."""

from affray.errors import Illegal
from affray.rules.sr6.characters.runner import Runner, ShadowFight
from affray.rules.sr6.statuses.afflicting import stacks_of

INVISIBLE = "invisible"


def cannot_see(fight: ShadowFight, c: Runner, other: Runner) -> bool:
    """Machines see the invisible, and so do their friends (sr6-beyond-guns.md, "Rulings on statuses")."""
    if not (other.effects and stacks_of(fight, other, INVISIBLE)) or fight.camp(c.side) == fight.camp(other.side):
        return False
    return other.id not in c.spotted and not (c.stats.machine or stacks_of(fight, c, "sensors"))


def check_seen(fight: ShadowFight, actor: Runner, targets: tuple[str, ...]) -> None:
    for who in targets:
        if cannot_see(fight, actor, fight.people[who]):
            raise Illegal(f"{actor.name} cannot see {fight.name(who)}, and must `spot` them first.")

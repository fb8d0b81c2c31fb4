"""Playing several fights at once."""

from collections import defaultdict
from collections.abc import Iterable

from affray.engine.combatant import REMOVED
from affray.engine.fight import AnyFight, Stage
from affray.engine.table import Table


def play_abreast(games: Iterable[tuple[AnyFight, Table]]) -> None:
    """Play each to its end, as `play_out` would.

    Stages of one kind are run one after another, which the processor does about a tenth quicker.
    """
    queues: dict[type[Stage], list[tuple[AnyFight, Table]]] = defaultdict(list)
    for game in games:
        fight, table = game
        if REMOVED in [c.left for c in fight.people.values()]:
            fight.play_out(table)  # which drops their stages
        elif fight.running:
            queues[type(fight.stages[-1])].append(game)
    while queues:
        kind = max(queues, key=lambda kind: len(queues[kind]))
        run = kind.run
        for game in queues.pop(kind):
            fight, table = game
            stages = fight.stages
            if following := run(stages.pop(), fight, table):
                stages += following[::-1]
            if len(stages) > fight.shelved:
                queues[type(stages[-1])].append(game)

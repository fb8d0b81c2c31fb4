"""What a page asks about the odds of an attack in the set-up. static/js/odds draws them."""

import secrets
from threading import Lock
from time import monotonic

from msgspec import Struct

from affray.analysis.odds_grid.attack import ChosenAttack
from affray.analysis.odds_grid.cells import OddsGrid
from affray.desk.setup import odds
from affray.desk.setup.editor import SetupEditor
from affray.errors import Stale

_TURN = 0.4  # seconds of work before the page is shown what there is
_MOST_KEPT = 4

# A grid is worked on only while its page asks for more, so one that is abandoned costs nothing.
_unfinished: dict[str, OddsGrid] = {}
_keeping = Lock()


class GridReply(Struct):
    view: odds.GridView
    more: str  # what to ask for next, unless it is finished


def _work_on(grid: OddsGrid) -> GridReply:
    until = monotonic() + _TURN
    for _ in grid.working():
        if monotonic() > until:
            break
    reply = GridReply(odds.grid_view(grid), secrets.token_hex(8) if grid.pending else "")
    if reply.more:
        with _keeping:
            _unfinished[reply.more] = grid
            if len(_unfinished) > _MOST_KEPT:
                del _unfinished[next(iter(_unfinished))]
    return reply


class ReadAttacks(Struct, tag="attacks"):
    def serve(self, editor: SetupEditor) -> odds.AttackChoices:
        return odds.attack_choices(editor.fight())


class StartGrid(Struct, tag="odds"):
    attack: ChosenAttack
    vary: list[tuple[str, list[str]]] = []

    def serve(self, editor: SetupEditor) -> GridReply:
        return _work_on(odds.odds_grid(editor, self.attack, dict(self.vary)))


class ContinueGrid(Struct, tag="more odds"):
    more: str

    def serve(self, editor: SetupEditor) -> GridReply:
        with _keeping:
            grid = _unfinished.pop(self.more, None)
        if not grid:
            raise Stale("Those odds are no longer being worked out. Ask for them again.")
        return _work_on(grid)


OddsRequest = ReadAttacks | StartGrid | ContinueGrid

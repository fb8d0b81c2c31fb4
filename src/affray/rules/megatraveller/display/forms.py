"""Lasting wounds as dice to place, and the buttons for an interrupt."""

from collections.abc import Mapping, Sequence

from affray.engine.forms import Board, Piece, Put, board, caption, covered, in_hand, located
from affray.rules.megatraveller.fighter import Fighter
from affray.rules.megatraveller.interrupts import Interrupter, Interruption
from affray.rules.megatraveller.wounds import Placing
from affray.rules.traveller.forms import armored_parts, by_name, located_by
from affray.rules.traveller.healing import STAT_NAMES
from affray.rules.traveller.upp import NAMES, Stats
from affray.rules.traveller.wounds import carry_right


class PlacingBoard(Board[Stats]):
    def __init__(self, choice: Placing) -> None:
        self._choice = choice
        self.title = ("{@} puts each die on a stat", choice.who)
        self.pieces = [Piece(die, homes=STAT_NAMES) for die in choice.dice]

    def puts(self, option: Stats) -> list[Put]:
        return [Put(path=(STAT_NAMES[stat],)) for stat in self._choice.ways[option]]

    def spell(self, puts: Sequence[Put]) -> str:
        stats = self._choice.stats
        for die, put in zip(self._choice.dice, puts, strict=True):
            stats = carry_right(stats, STAT_NAMES.index(put.path[0]), die)
        return self._choice.spell(stats)

    def leaves(self, option: Stats) -> Mapping[str, int]:
        return by_name(option)


@board.register
def _placing(choice: Placing) -> PlacingBoard | None:
    """When the dice would take everything, the only choice is which point to keep."""
    return PlacingBoard(choice) if choice.default() in choice.ways else None


@caption.register
def _point_kept(choice: Placing, option: Stats) -> tuple[str, str]:
    return f"Keep 1 {NAMES[option.index(1)]}", ""


@caption.register
def _interrupt(choice: Interruption, option: Interrupter) -> tuple[str, str]:
    who, points = option
    if not who:
        return "No", ""
    return f"{choice.fight.name(who)} interrupts", f"+{points} from the tactical pool" if points else ""


in_hand.register(Fighter, lambda c: tuple(carried.name for carried in c.weapons[:1]))
covered.register(Fighter, lambda c: armored_parts(c.armor))
located.register(Fighter, lambda attacker, event: located_by(event))

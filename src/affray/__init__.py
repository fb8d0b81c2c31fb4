"""Affray: a combat engine for tabletop referees.

`load` and `Matchup` give the odds of an attack (docs/odds.md). `simulate`, `compare` and `balance` play whole fights
(docs/simulation.md).
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from affray.errors import Mistake

if TYPE_CHECKING:
    from affray.analysis.balancing import balance
    from affray.analysis.comparison import compare
    from affray.analysis.matchup import Matchup, load
    from affray.analysis.simulation import simulate

__all__ = ["Matchup", "Mistake", "balance", "compare", "load", "simulate"]
_HOMES = {"balance": "balancing", "compare": "comparison", "simulate": "simulation"}


def __getattr__(name: str) -> Any:
    """Imported on first use, so that a command pays only for what it needs."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"affray.analysis.{_HOMES.get(name, 'matchup')}"), name)

"""Affray: a combat engine for tabletop referees.

`load` and `Matchup` give the odds of an attack. See docs/odds.md.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from affray.errors import Mistake

if TYPE_CHECKING:
    from affray.analysis.matchup import Matchup, load

__all__ = ["Matchup", "Mistake", "load"]


def __getattr__(name: str) -> Any:
    """Imported on first use, so that a command pays only for what it needs."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("affray.analysis.matchup"), name)

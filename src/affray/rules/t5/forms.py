"""Where a move ends, for the range line."""

from affray.engine.forms import destination
from affray.rules.t5.maneuvers import Go

destination.register(Go, lambda stage: stage.way[-1])

"""Shadowrun Sixth World, with the Nighthawks wiki's firing modes and multiple attacks."""

from affray.rules.sr6 import saved_names
from affray.rules.sr6.display import captions, forms
from affray.rules.sr6.shadowrun import Shadowrun6

__all__ = ["Shadowrun6", "captions", "forms", "saved_names"]

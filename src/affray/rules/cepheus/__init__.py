"""Cepheus Engine."""

from affray.rules.cepheus import saved_names
from affray.rules.cepheus.game import Cepheus

__all__ = ["Cepheus", "saved_names"]

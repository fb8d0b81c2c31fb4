"""Grenades, thrown or launched, as far as the editions agree."""

"""Affray: a combat engine for tabletop referees."""

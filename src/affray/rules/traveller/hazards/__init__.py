"""Chemicals, zero gravity, vacuum and barriers, as every edition has them (traveller-gear.md)."""

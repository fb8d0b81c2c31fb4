"""Spells: casting them, their drain, and keeping them up."""

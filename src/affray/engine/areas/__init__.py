"""Attacks on a place, and everyone near it."""

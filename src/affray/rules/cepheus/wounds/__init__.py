"""Damage and healing."""

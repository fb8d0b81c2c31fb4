"""Spirits and drones."""

"""Grappling and first aid."""

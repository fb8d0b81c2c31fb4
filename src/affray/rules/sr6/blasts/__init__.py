"""Grenades: throwing or launching one, getting out of its way, and the clouds that some leave."""

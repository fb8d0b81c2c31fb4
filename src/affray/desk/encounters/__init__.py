"""Encounters: set-ups that are kept, in order, for a campaign or outside any."""

"""Posting the story of a campaign's fights to a Discord channel."""

"""Odds and simulation, from the stages that run the table."""

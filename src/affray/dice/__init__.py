"""Dice notation, and the ways that rules read a handful of dice."""

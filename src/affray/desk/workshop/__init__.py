"""The rule workshop: forms for written rules, their mistakes, and what a draft would change."""

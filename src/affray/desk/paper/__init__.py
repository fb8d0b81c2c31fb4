"""Pages to print: the referee's encounter sheet, and a card for each player."""

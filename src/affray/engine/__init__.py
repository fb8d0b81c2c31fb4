"""What every game shares: stages, questions, events, turns and the referee's tools."""

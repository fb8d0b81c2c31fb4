"""The log as a story: a line for each attack, with its working folded away."""

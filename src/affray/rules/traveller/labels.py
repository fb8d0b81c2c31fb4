"""What the buttons of every edition call the words of an action."""

LABELS = {
    "dm": "Your DM",
    "mode": "Fire",
    "single": "Single shots",
    "steady": "Not evading (+1)",
    "auto": "Bursts",
    "call": "Called shot",
    "walking": "Walk afterwards",
    "running": "Run afterwards",
    "move": "Move",
    "pace": "Move",
    "alone": "Spare the neighbors",
    "general": "General attack",
    "pulled": "Pull the blow",
    "in-arc": "Allow the arc",
    "beside": "Next to the target",
}

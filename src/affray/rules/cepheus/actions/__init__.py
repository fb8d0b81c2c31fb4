"""What a turn can be spent on."""

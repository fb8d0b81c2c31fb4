"""What the editions of Traveller share."""

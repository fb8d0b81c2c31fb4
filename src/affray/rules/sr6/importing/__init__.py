"""Reading runners from Commlink6, and anyone from a stat block."""

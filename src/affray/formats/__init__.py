"""The files that referees bring."""

"""House rules and effects that are written as data (writing-rules.md)."""

"""A live fight: its pauses, undo, storage, and who sees what."""

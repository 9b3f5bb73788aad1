"""The turn, its prompt and tools, and the boundaries between sessions."""

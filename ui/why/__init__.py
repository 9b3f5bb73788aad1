"""The panel "Why this answer"."""

"""Forgetting: `plan` finds a thing and all that came of it, `erase` removes them, and `scrub` clears the files."""

"""Reading a model's reply: its stream, its thinking, stray markers and JSON."""

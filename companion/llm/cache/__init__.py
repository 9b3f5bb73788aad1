"""The server keeps the last prompt that it read. This is what is known of that cache, and how it is filled."""

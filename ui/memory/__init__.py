"""The Memory view: core memories, what is known, open threads and the story."""

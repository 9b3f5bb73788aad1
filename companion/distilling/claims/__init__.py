"""From the user's sentences to checked claims."""

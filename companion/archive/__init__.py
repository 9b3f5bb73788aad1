"""Taking memory out and bringing it in: the archive, other products' exports, and the user's notes."""

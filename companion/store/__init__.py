"""The database, its migrations and queries, and the locks and secrets that live beside it."""

"""Keyword and vector indexes. They are derived from the store, and deleting them loses nothing."""

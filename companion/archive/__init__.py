"""Bringing conversations in, with one reader for each format."""

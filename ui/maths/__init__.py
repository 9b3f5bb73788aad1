"""Formulas: finding them in Markdown, and typesetting them."""

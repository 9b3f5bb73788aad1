"""Reminders, plans and open threads."""

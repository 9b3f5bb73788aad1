"""Reminders by talking. The model says what is wanted and finds the words; code does the calendar, and the answer."""

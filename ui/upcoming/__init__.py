"""The Upcoming view: reminders, plans and open threads."""

"""From the words for a time to the calendar. The model finds the words; nothing here looks at the rest of a message."""

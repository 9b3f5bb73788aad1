"""What is put together for one turn, and discarded after it."""

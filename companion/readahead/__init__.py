"""Reading the next prompt in while the user reads and types."""

"""What the user asks code to do: remember, hold back, forget and remind."""

"""The parts of a prompt, and their assembly."""

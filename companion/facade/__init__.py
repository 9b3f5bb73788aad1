"""The parts of `Companion`, one for each subject."""

"""The command line. Its names and JSON keys are a public contract: add to them, and rename none."""

"""Reminders by talking, on model-written and model-labelled messages. Tune on the tuning half alone.

    python -m benchmarks.reminders requests|look-alikes|changes [--half aside|tuning] [--label NAME]

Each message is the first of a new store, and is said on Tuesday 3 March 2026 at 14:00 in London.
"""

"""Time to the first token, beside a chat with no memory and the usual design, in one run.

    python -m benchmarks.latency DATA

Set COMPANION_MODEL to SmolLM2-360M. It takes about half an hour, and nothing else should use the machine meanwhile.
"""

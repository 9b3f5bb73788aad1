"""Replies to casual questions about a life that was typed in casually, alone and buried in a long history.

    python -m benchmarks.conversation DATA [--lives tuning] [--history alone] [--kind said] [--every N] [--label NAME]

Every question is the first message of a new session, on a fresh copy of the life's store, with the persona's tools
on offer. The replies are saved in .cache/benchmarks/conversation-NAME.md, to be read. A run stops after 40 minutes;
run it again to go on.
"""

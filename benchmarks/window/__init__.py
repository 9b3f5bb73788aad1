"""The window at 100,000 messages in 5,000 sessions, beside an empty store and a bare PySide6 window.

    python -m benchmarks.window DATA

It uses the store and the stand-in vectors of `benchmarks.scale`, and the tests' scripted server, since it is the window
that is on trial. Run it on a real display or under Xvfb.
"""

"""Background work: the queue, the worker that holds its lease, and the clock that wakes it."""

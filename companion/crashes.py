"""Logging a bug by its type and place alone. An exception's own text may quote what someone said."""

import logging
import sys
import threading
import traceback

log = logging.getLogger("companion")


def report(what: str, error: BaseException | None) -> None:
    frames = traceback.format_tb(error.__traceback__) if error else []
    log.error("%s: %s\n%s", what, type(error).__name__, "".join(frames).rstrip())


def report_uncaught() -> None:
    """For the program's entry point. A program that imports Companion keeps its own hooks."""
    sys.excepthook = lambda _kind, error, _frames: report("A bug in Companion stopped it", error)
    threading.excepthook = lambda crash: report("A bug in Companion stopped a task", crash.exc_value)

"""From one session to the next: how much of the system message stays, and what that is worth on a model."""

import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from datetime import datetime, timedelta
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any
from unittest.mock import patch

from benchmarks import datasets, scale
from benchmarks.latency import stand_in
from benchmarks.latency.stage import Stage, send, until_warm, write_artifacts
from companion import Cancel, Companion
from companion.chat.prompt import since
from companion.llm.cache.slot import same_start
from companion.llm.gate import Gate
from companion.llm.requests import Completion, Line, Request
from companion.text import tokens

Json = dict[str, Any]
# The portrait is full after the first of these sessions, which aren't counted.
_TO_FILL, _COUNTED = 20, 30
_CLOSING_EXCHANGES = 10


def sessions_of(data: Path) -> list[list[str]]:
    """What the user says in each of LongMemEval's sessions."""
    rows = (row for row in datasets.longmemeval(data).rows if row["role"] == "user")
    return [[row["text"] for row in own] for _, own in groupby(rows, lambda row: row["session"])]


def kept(sessions: Sequence[Sequence[str]], *, grows_at_its_end: bool) -> list[float]:
    """For each session, the share of its system message that the last session's began with. A day lies between."""
    clock, heads = datasets.Clock(), []
    with ExitStack() as stack:
        if not grows_at_its_end:
            stack.enter_context(patch.object(since, "build", lambda *_: None))
        stack.enter_context(scale.stand_in_vectors())
        server, home = stack.enter_context(stand_in.serving()), stack.enter_context(tempfile.TemporaryDirectory())
        app = stack.enter_context(Companion(home, clock=clock))
        app.settings.update(model="stand-in", topic_boundaries=False, fit_budgets=False, read_links="never")
        for day, said in enumerate(sessions[: _TO_FILL + _COUNTED]):
            clock.now = datetime(2026, 1, 5, 19).astimezone() + timedelta(days=day)
            for text in said:
                app.chat.say(text)
            heads.append(server.asked[-1][1].lines[0].content)
            app.chat.close(wait=False)
            write_artifacts(app)
    pairs = pairwise(heads[_TO_FILL - 1 :])
    return [tokens.estimate(new[: same_start(old, new)]) / tokens.estimate(new) for old, new in pairs]


def new_session(stage: Stage, said: Sequence[str]) -> Json:
    """Seconds to a greeting's first token: after a session was distilled, and with nothing cached.

    `at once` sends it when the distilling ends, and `read ahead` when the window would have read the prompt in.
    A server that keeps several prompts has to be freshly started.
    """
    seconds = {}
    for name in ("whole prompt", "at once", "read ahead"):
        with stage.open() as app:
            app.settings.update(spectator=False)
            if name != "whole prompt":
                for text in said:
                    send(app, text)
                app.chat.close()
            else:
                app._rt.gate.feeder.send(Request(app.settings.current().model, (Line("user", "."),), 1), Cancel())
            if name == "read ahead":
                until_warm(app, 600)
            seconds[name] = send(app, "Hello there!", most=1)[0]
    return seconds


def closing(stage: Stage, said: Sequence[str], pause: float) -> Json:
    """The model's time for a session's replies, and what is left at its close, with `pause` seconds after each."""
    with stage.open() as app, _model_time() as spent:
        app.settings.update(spectator=False, topic_boundaries=False, backups=False)
        until_warm(app, 600)
        app.jobs.start()
        replies = 0.0
        for text in said[:_CLOSING_EXCHANGES]:
            began = time.perf_counter()
            app.chat.say(text)
            replies += time.perf_counter() - began
            time.sleep(pause)
        app.jobs.stop()
        app.chat.stop_preparing()
        spent.clear()
        if problem := app.chat.close().problem:
            raise SystemExit(problem)
        return {"replies": replies, "close": sum(spent)}


@contextmanager
def _model_time() -> Iterator[list[float]]:
    spent, complete = list[float](), Gate.complete

    def timed(*arguments: Any) -> Completion:
        began = time.perf_counter()
        try:
            return complete(*arguments)
        finally:
            spent.append(time.perf_counter() - began)

    with patch.object(Gate, "complete", timed):
        yield spent

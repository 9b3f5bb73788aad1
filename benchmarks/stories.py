"""Ten life stories, each told, distilled, and asked about in a new session after a restart.

Uses the server and models in OLLAMA_HOST, COMPANION_MODEL and COMPANION_EMBED_MODEL. The last story ends
at a real idle boundary, later than the five minutes after which Ollama would unload the model.
"""

import tempfile
import time
import tomllib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any
from unittest.mock import patch

from benchmarks.results import Results, holds, print_table
from companion import Cancel, Companion
from companion.llm.gate import Gate
from companion.llm.priority import Priority
from companion.llm.requests import Completion, Line, Request
from companion.memory import artifacts
from companion.store import sessions

STORIES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))["story"]
IDLE_MINUTES = 5.5
# Distilling a second time, with a cold cache, doubles the cost, so it is done for every third story.
AFRESH_EVERY = 3


def timed_distilling(app: Companion, start: Callable[[], object], version: int) -> dict[str, float]:
    """Seconds in model calls until the artifact has this version, and those of them spent reading."""
    spent = {"seconds": 0.0, "reading": 0.0, "calls": 0}
    complete = Gate.complete

    def observed(*arguments: Any) -> Completion:
        began = time.perf_counter()
        completion = complete(*arguments)
        spent["seconds"] += time.perf_counter() - began
        spent["reading"] += completion.reading_seconds
        spent["calls"] += 1
        return completion

    with patch.object(Gate, "complete", observed):
        start()
        app.jobs.start()
        while not ((artifact := app.sessions.open("S1").artifact) and artifact.version == version):
            if any(job.state == "failed" for job in app.jobs.list()):
                break
            time.sleep(0.5)
        app.jobs.stop()
    return spent


def evict_cache(app: Companion) -> None:
    request = Request(app.settings.current().model, (Line("system", "Count."), Line("user", "1")), 1)
    app._rt.gate.complete(request, Priority.REST, Cancel())


def live(story: dict[str, Any], *, idle: bool, again: bool) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as home:
        with Companion(home) as app:
            app.settings.update(idle_minutes=IDLE_MINUTES, spectator=False)
            replies = [turn.reply.text for text in story["says"] if (turn := app.chat.say(text)).reply]
            continued = timed_distilling(app, lambda: idle or app.chat.close(wait=False), version=1)
            session = app.sessions.open("S1")
            with app._rt.db.read() as tx:
                prose = artifacts.prose(row) if (row := sessions.artifact(tx, 1)) else ""
        with Companion(home) as app:
            reply = app.chat.say(story["question"]).reply
            afresh = None
            if again:
                evict_cache(app)
                afresh = timed_distilling(app, partial(app.sessions.distil_again, "S1"), version=2)
    said = {message.id: message.text for message in session.messages}
    quotes = session.artifact.quotes if session.artifact else ()
    return {
        "valid": bool(session.artifact and session.artifact.summary and session.artifact.by_participant),
        "quotes": len(quotes),
        "verbatim": sum(quote.text in said[quote.message] for quote in quotes),
        "right": bool(reply and holds(reply.text, story["answer"])),
        "continued": continued,
        "afresh": afresh,
        "replies": replies,
        "artifact": prose,
        "answer": reply and reply.text,
    }


def lived() -> list[dict[str, Any]]:
    results = Results("stories")
    return [
        results.step(story["question"], partial(live, story, idle=story is STORIES[-1], again=n % AFRESH_EVERY == 0))
        for n, story in enumerate(STORIES)
    ]


def main() -> None:
    runs = lived()
    total = {key: sum(run[key] for run in runs) for key in ("valid", "quotes", "verbatim", "right")}
    print(f"Valid artifacts: {total['valid']} of {len(runs)}")
    print(f"Verbatim quotes: {total['verbatim']} of {total['quotes']}")
    print(f"Right answers: {total['right']} of {len(runs)}")
    print(f"Median seconds for an artifact: {median(run['continued']['seconds'] for run in runs):.1f}\n")
    compared = [run for run in runs if run["afresh"]]
    rows = []
    for name, chosen in (("Closed by the user, median", compared[:-1]), ("Idle boundary", compared[-1:])):
        for measure in ("seconds", "reading"):
            ours, afresh = (median(run[way][measure] for run in chosen) for way in ("continued", "afresh"))
            rows.append((name, measure, ours, afresh, ours / afresh))
    print_table(("Boundary", "Measure", "As a continuation", "Read afresh", "Ratio"), rows)


if __name__ == "__main__":
    main()

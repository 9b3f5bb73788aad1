"""The thirty-turn chat: typed, pasted, and under the two baselines."""

import time
from typing import Any

from benchmarks.datasets import Question
from benchmarks.latency.stage import REPLY_TOKENS, Stage, send, until_warm
from companion import Companion
from companion.llm.requests import Line
from companion.llm.stream import read_stream
from companion.store import messages

Json = dict[str, Any]
# Forty words a minute, at five characters a word.
SECONDS_A_CHARACTER, READING_SECONDS = 0.3, 15
# The usual design reads everything on every turn, so only every fourth turn that needs recall is timed.
USUAL_EVERY = 4


def chat(stage: Stage, *, typing: bool) -> list[Json]:
    """As in the window: jobs run, and the prefix is read in at launch. A paste follows as soon as that is done."""
    turns = []
    with stage.open() as app:
        app.jobs.start() if typing else None
        until_warm(app)
        for question in stage.script:
            began = time.monotonic()
            for end in range(1, len(question.text) + 1) if typing else ():
                app.chat.prepare(question.text[:end])
                time.sleep(max(0, began + end * SECONDS_A_CHARACTER - time.monotonic()))
            seconds, reply = send(app, question.text)
            turns.append(_about(app, question, seconds, reply))
            time.sleep(READING_SECONDS) if typing else until_warm(app, READING_SECONDS)
    return turns


def _about(app: Companion, question: Question, seconds: float, reply: str) -> Json:
    trace = app.memory.why(reply)
    with app._rt.db.read() as tx:
        recalled = set(messages.source_ids(tx, trace.sources).values())
        history = [(row.role, row.text) for row in (messages.by_id(tx, ref) for ref in trace.in_prompt)]
        answer = messages.by_id(tx, reply).text
    return {
        "seconds": seconds,
        "recall": bool(question.evidence),
        "evidence": bool(question.evidence & recalled),
        "exchange": [question.text, answer],
        "usual": [("system", f"{trace.case}\n\n{trace.system}"), *history, ("user", question.text)],
    }


def first_token(app: Companion, lines: list[Line], most: int) -> tuple[float, str]:
    """Straight to the server, with the same window so that the model stays loaded."""
    settings, client, heard = app.settings.current(), app._rt.server.client(), list[float]()
    options = {"num_ctx": settings.context_tokens, "num_predict": most}
    body = {"model": settings.model, "messages": [line.wire() for line in lines], "options": options, "shift": False}
    began = time.perf_counter()
    reply = read_stream(client.stream("/api/chat", body), lambda _: heard.append(time.perf_counter()))
    return (heard or [time.perf_counter()])[0] - began, reply.text


def no_memory(stage: Stage) -> list[Json]:
    turns, lines = [], list[Line]()
    with stage.open() as app:
        for question in stage.script:
            seconds, reply = first_token(app, [*lines, asked := Line("user", question.text)], REPLY_TOKENS)
            lines += [asked, Line("assistant", reply)]
            turns.append({"seconds": seconds, "recall": bool(question.evidence)})
    return turns


def usual(stage: Stage, ours: list[Json]) -> list[Json]:
    """Our own prompt, with the recalled text moved to its top."""
    with stage.open() as app:
        return [
            {"seconds": first_token(app, [Line(*line) for line in turn["usual"]], 1)[0], "recall": True}
            for turn in [turn for turn in ours if turn["recall"]][1::USUAL_EVERY]
        ]

"""A mixed chat, typed or pasted, under our prompt and two baselines.

A baseline differs only in how the prompt's lines are laid out, so it has the same chance to read ahead. It is asked
nothing before its reply.
"""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any
from unittest.mock import patch

from benchmarks.latency.stage import Stage, send, until_warm
from companion.actions import native
from companion.chat.acting import Acting
from companion.chat.prompt import hot_window
from companion.chat.prompt.assembly import Prompt
from companion.llm.requests import Line
from companion.store import messages

Json = dict[str, Any]
Layout = Callable[[Prompt], tuple[Line, ...]]
# Sixty words a minute, at five characters a word.
SECONDS_A_CHARACTER, READING_SECONDS = 0.2, 15
OURS: Layout = Prompt.lines.fget  # type: ignore[attr-defined]


def no_memory(prompt: Prompt) -> tuple[Line, ...]:
    return (
        Line("system", prompt.frame.system.wording),
        *hot_window.lines(prompt.around.hot),
        Line("user", prompt.words),
    )


def memory_at_the_top(prompt: Prompt) -> tuple[Line, ...]:
    system, *rest = OURS(replace(prompt, case=""))
    return (Line("system", f"{prompt.case}\n\n{system.content}".strip()), *rest)


def chat(stage: Stage, layout: Layout, turns: int, *, typing: bool) -> list[Json]:
    """As in the window, the prefix is read in at launch and after each reply, for up to the time to read it."""
    timed = []
    offered = (lambda *_: ()) if layout is no_memory else native.tools
    looks_up = Prompt.needs_a_look_up if layout is OURS else False
    before_reply = Acting.before_reply if layout is OURS else lambda *_: False
    with (
        patch.object(Acting, "before_reply", before_reply),
        patch.object(Prompt, "lines", property(layout)),
        patch.object(Prompt, "needs_a_look_up", looks_up),
        patch.object(native, "tools", offered),
        stage.open() as app,
    ):
        until_warm(app)
        for question in stage.script[:turns]:
            began = time.monotonic()
            for end in range(1, len(question.text) + 1) if typing else ():
                app.chat.prepare(question.text[:end])
                time.sleep(max(0, began + end * SECONDS_A_CHARACTER - time.monotonic()))
            seconds, reply = send(app, question.text)
            with app._rt.db.read() as tx:
                trace, answer = app.memory.why(reply), messages.by_id(tx, reply).text
                recalled = set(messages.source_ids(tx, [*trace.sources, *trace.portrait]).values())
            found = bool(question.evidence & recalled)
            timed.append({"seconds": seconds, "evidence": found, "exchange": [question.text, answer]})
            until_warm(app, READING_SECONDS)
    return timed

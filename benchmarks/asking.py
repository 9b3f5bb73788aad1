"""Asking one question as the first message of a new session, and leaving the store as it was."""

import re
import shutil
import tempfile
import time
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Any

from benchmarks import datasets
from companion import Cancel, Companion
from companion.errors import BadReply
from companion.text import words
from companion.values import Delta

_NAME_OR_NUMBER = re.compile(r"(?<=[^\s.!?:] )[A-Z]\w+|\b\d+")


def ask_afresh(
    store: Path, question: str, at: datetime | None, is_enough: Callable[[str], bool], *, with_memory: bool = True
) -> dict[str, Any]:
    """The reply is stopped once it `is_enough`, since writing is slow. An empty reply has no text."""
    clock, cancel, heard, heard_at = datasets.Clock(), Cancel(), list[str](), list[float]()
    clock.now = at

    def listen(delta: Delta) -> None:
        if delta.kind == "text":
            heard.append(delta.text)
            heard_at.append(time.monotonic())
            if is_enough("".join(heard)):
                cancel.set()

    with (
        tempfile.TemporaryDirectory() as folder,
        Companion(shutil.copytree(store, Path(folder) / "home"), clock=clock) as app,
    ):
        chat, began = app.chat if with_memory else app.chat.private(with_memory=False), time.monotonic()
        try:
            reply = chat.say(question, listen=listen, cancel=cancel).reply
        except BadReply:
            reply = None
        if reply is None:
            return {"text": ""}
        asked: dict[str, Any] = {"text": reply.text, "seconds": round(heard_at[0] - began, 2)}
        if with_memory:
            trace = app.memory.why(reply.id)
            known = set(words.terms(f"{trace.system} {trace.last_message}"))
            unsupported = [each for each in _NAME_OR_NUMBER.findall(reply.text) if known.isdisjoint(words.terms(each))]
            asked |= {"activity": reply.activity, "used": trace.used, "case": trace.case, "unsupported": unsupported}
        return asked

"""A reply as it comes from the model."""

from collections.abc import Sequence

from companion.llm.stream import Listener
from companion.llm.thinking import after_unopened_thinking
from companion.store.tables import MessageRow
from companion.text import tokens
from companion.values import Delta


class Reply:
    def __init__(self, listen: Listener) -> None:
        self._listen = listen
        self._parts: dict[str, list[str]] = {"text": [], "thinking": [], "activity": []}
        self._sources: list[str] = []

    @property
    def text(self) -> str:
        return after_unopened_thinking("".join(self._parts["text"]))

    def hear(self, delta: Delta) -> None:
        self._parts.setdefault(delta.kind, []).append(delta.text)
        self._listen(delta)

    def looked_up(self, ids: Sequence[str]) -> None:
        self._sources += ids

    def copy_to(self, row: MessageRow, state: str) -> None:
        row.text, row.state = self.text, state
        row.tokens = tokens.estimate(row.text)
        row.thinking, row.activity = "".join(self._parts["thinking"]), list(self._parts["activity"])
        row.sources = list(dict.fromkeys(self._sources))

"""A reply as it comes from the model."""

from companion.case.build import Case
from companion.chat.prompt.system import System
from companion.chat.reply import attribution
from companion.chat.tools import Result
from companion.llm.replies.stream import Listener
from companion.llm.replies.thinking import after_unopened_thinking
from companion.store.tables import MessageRow
from companion.text import tokens
from companion.values import Delta, MessageState


class Reply:
    def __init__(self, listen: Listener) -> None:
        self._listen = listen
        self._parts: dict[str, list[str]] = {"text": [], "thinking": [], "activity": []}
        self._question = ""
        self._sources: list[str] = []
        self._offered: list[tuple[str, str]] = []
        self._opened: list[str] = []

    @property
    def text(self) -> str:
        return after_unopened_thinking("".join(self._parts["text"]))

    def hear(self, delta: Delta) -> None:
        self._parts.setdefault(delta.kind, []).append(delta.text)
        self._listen(delta)

    def was_given(self, question: str, case: Case | None, head: System) -> None:
        self._question = question
        self._offered += head.portrait.items()
        if case:
            self._sources += case.ids
            self._offered += case.quoted
            self._opened += [page.ref for page in case.opened]

    def looked_up(self, result: Result) -> None:
        self._sources += result.shown
        self._offered += result.quoted
        if result.opened:
            self._opened.append(result.opened)

    def copy_to(self, row: MessageRow, state: MessageState) -> None:
        row.text, row.state = self.text, state
        row.tokens = tokens.estimate(row.text)
        row.thinking, row.activity = "".join(self._parts["thinking"]), list(self._parts["activity"])
        if state != "streaming":
            row.used = list(dict.fromkeys([*self._opened, *attribution.used(row.text, self._question, self._offered)]))
        row.sources = list(dict.fromkeys([*self._sources, *row.used]))

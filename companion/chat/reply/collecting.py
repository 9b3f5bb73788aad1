"""A reply as it comes from the model."""

from companion import ids
from companion.actions.action import Outcome
from companion.case.build import Case
from companion.chat.prompt.assembly import Prompt
from companion.chat.reply import attribution
from companion.llm.replies.stream import Listener
from companion.llm.replies.thinking import after_unopened_thinking
from companion.store.tables import MessageRow
from companion.text import tokens, words
from companion.values import Delta, MessageState


class Reply:
    def __init__(self, listen: Listener) -> None:
        self._listen = listen
        self._parts: dict[str, list[str]] = {"text": [], "thinking": [], "activity": []}
        self._question = ""
        self.sources: list[str] = []
        self._offered: list[tuple[str, str]] = []
        self._opened: list[str] = []
        self.by_code: Outcome | None = None
        """Set if code has answered in the model's place."""
        self.lost_a_call = False
        self.was_refused = False
        """The user didn't allow a request to the outside."""

    @property
    def text(self) -> str:
        return after_unopened_thinking("".join(self._parts["text"]))

    def was_asked(self, prompt: Prompt) -> None:
        """The prompt has changed since `was_given`. Only a reply that is stored keeps it."""

    def hear(self, delta: Delta) -> None:
        self._parts.setdefault(delta.kind, []).append(delta.text)
        self._listen(delta)

    def was_given(self, prompt: Prompt, case: Case | None) -> None:
        self._question, files = prompt.words, prompt.around.files
        self._offered += prompt.frame.system.portrait.items()
        self._offered += [passage for shown in files.shown for passage in shown.citable]
        self.sources += files.refs
        self._offered += [
            (each.file.ref, each.text)
            for each in files.own
            if each.file.text and each.file.ref and not each.is_verbatim
        ]
        if case:
            self.sources += case.ids
            self._offered += [(page.ref, page.text) for page in case.opened if ids.number("P", page.ref)]
            self._offered += case.citable
            self._opened += [page.ref for page in case.opened if ids.parse_session(page.ref)]

    def looked_up(self, outcome: Outcome) -> None:
        self.sources += outcome.sources
        self._offered += outcome.quoted
        if outcome.opened:
            self._opened.append(outcome.opened)
        if outcome.activity:
            self.hear(Delta("activity", outcome.activity))

    def say_instead(self, outcome: Outcome) -> None:
        """Whatever the model has said so far was heard, but isn't kept."""
        if self.text:
            self._listen(Delta("text", "\n\n"))
        self.by_code, self.sources = outcome, list(outcome.sources)
        self._parts["text"], self._offered, self._opened = [], [], []
        self.hear(Delta("text", outcome.text))

    def copy_to(self, row: MessageRow, state: MessageState) -> None:
        row.text, row.state = self.text, state
        row.tokens = tokens.estimate(row.text)
        row.thinking, row.activity = "".join(self._parts["thinking"]), list(self._parts["activity"])
        if state != "streaming":
            drawn_on = attribution.used(row.text, self._question, self._offered)
            passages = [(ref, text) for ref, text in self._offered if ids.parse_note(ref)]
            best = attribution.best_passage(row.text, self._question, passages)
            opened = [] if words.is_small_talk(row.text) else self._opened
            used = list(dict.fromkeys([*opened, *best, *drawn_on]))
            row.cited = [ref for ref in used if ids.parse_note(ref) and "." in ref]
            row.used = list(dict.fromkeys(ref.partition(".")[0] if ref in row.cited else ref for ref in used))
        row.sources = list(dict.fromkeys([*self.sources, *row.used]))

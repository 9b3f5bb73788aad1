"""A message, a reply as it streams in, and the divider between sessions."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QWidget

from companion.values import Annotation, Message
from ui import markdown, when
from ui.widgets.actions import MessageActions
from ui.widgets.basic import STRETCH, Button, column, frame, label, menu_button, row, rule
from ui.widgets.margin import margin_note
from ui.widgets.prose import Prose

_FLUSH_MS = 30
_MOST_CHIPS = 5
_ENDINGS = {
    "stopped": "Stopped",
    "interrupted": "Interrupted",
    "cut": "Reached the length limit",
    "streaming": "Writing…",
}


def bubble(text: str) -> QFrame:
    words = Prose(text, is_markdown=False)
    words.setAccessibleName("Your message")
    return frame(row(STRETCH, frame(row(words, margins=(16, 11, 14, 11)), "bubble"), margins=(48, 0, 0, 0)))


class MessageView(QFrame):
    id_opened = Signal(str)

    def __init__(
        self, message: Message, notes: Sequence[Annotation], actions: MessageActions, *, captioned: bool = False
    ) -> None:
        super().__init__()
        self.setObjectName("message")
        self.message, self.notes = message, notes
        self._body = layout = column(spacing=3)
        margin = (margin_note(note, partial(actions.dispute, note)) for note in notes)
        self.setLayout(column(layout, *margin, spacing=4, margins=(8, 6, 8, 6)))
        more = menu_button(f"More for {message.id}", *actions.menu(message))
        if captioned:
            about = filter(None, [message.speaker, message.id, f"{message.at:%H:%M}"])
            caption = label(" · ".join(about), "caption")
            caption.setAlignment(Qt.AlignmentFlag.AlignRight if message.role == "user" else Qt.AlignmentFlag.AlignLeft)
            layout.addWidget(caption)
        if message.role == "user":
            layout.addWidget(bubble(message.text))
            layout.addLayout(row(STRETCH, *_receipts(message, actions), more, spacing=2))
            return
        if message.thinking:
            self._add_thinking(message.thinking)
        for step in message.activity:
            layout.addWidget(label(step, "caption"))
        words = Prose(message.text, is_markdown=True)
        words.setAccessibleName("Reply")
        words.id_opened.connect(self.id_opened)
        layout.addWidget(words)
        if message.state in _ENDINGS:
            layout.addWidget(label(_ENDINGS[message.state], "caption"))
        chips = [] if captioned else self._chips(message)
        layout.addLayout(row(more, *_receipts(message, actions), *chips, STRETCH, spacing=6))

    def mark(self, marked: bool) -> None:
        self.setProperty("marked", marked)
        self.style().unpolish(self)
        self.style().polish(self)

    def _add_thinking(self, thinking: str) -> None:
        words = label(thinking.strip(), "muted", selectable=True)
        toggle = Button("Thinking", lambda: words.setVisible(words.isHidden()), "quiet", "caret-down")
        self._body.addWidget(frame(column(row(toggle, STRETCH), words)))
        words.hide()

    def _chips(self, message: Message) -> list[QWidget]:
        by_session = {source.partition(".")[0]: source for source in reversed(message.sources)}
        chips = [
            Button(session, partial(self.id_opened.emit, source), "chip")
            for session, source in list(reversed(by_session.items()))[:_MOST_CHIPS]
        ]
        return [label("Remembered from", "caption", wrap=False), *chips] if chips else []


def _receipts(message: Message, actions: MessageActions) -> list[QWidget]:
    shown = [(each.label, actions.undo(each)) for each in message.receipts]
    shown += [("Not to be brought up", actions.toggle_quiet(message))] * message.quiet
    return [
        widget
        for text, undo in shown
        for widget in (label(f"{text} ·", "caption", wrap=False), Button("Undo", undo, "quiet"))
    ]


class StreamView(QFrame):
    """Finished blocks are rendered once and left alone, so a flush costs the same however long the reply."""

    def __init__(self) -> None:
        super().__init__()
        self._tail_text = ""
        self._tail = Prose(is_markdown=True)
        self._status = label("Thinking…", "muted")
        self._layout = column(self._status, self._tail, spacing=3, margins=(8, 6, 8, 6))
        self.setLayout(self._layout)
        self._timer = QTimer(self, singleShot=True, interval=_FLUSH_MS)
        self._timer.timeout.connect(self._flush)

    def set_status(self, text: str) -> None:
        self._status.setText(text)
        self._status.show()

    def append(self, text: str) -> None:
        self._tail_text += text.replace("\r", "")
        if not self._timer.isActive():
            self._timer.start()

    def _flush(self) -> None:
        self._status.hide()
        if settled := markdown.settled_length(self._tail_text):
            self._layout.insertWidget(self._layout.count() - 1, Prose(self._tail_text[:settled], is_markdown=True))
            self._tail_text = self._tail_text[settled:]
        self._tail.set_text(self._tail_text)


def divider(first: Message, open_id: Callable[[str], object]) -> QFrame:
    text = f"{when.day_and_time(first.at)} · {first.session}"
    button = Button(text, partial(open_id, first.session), "quiet")
    layout = row(rule(), button, rule(), spacing=10, margins=(8, 10, 8, 4))
    layout.setStretch(0, 1)
    layout.setStretch(2, 1)
    return frame(layout)

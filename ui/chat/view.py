"""The thread, and the turn in progress."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QStackedWidget

from companion import Cancel, ids
from companion.errors import CloudRefused, CompanionError, ModelMissing, ServerDown, SetupNeeded
from companion.events import Event, MemoryChanged, SessionsChanged
from companion.values import Delta, Message, Turn
from ui.bridge import Bridge
from ui.chat.composer import Composer
from ui.widgets.basic import centred, clear, column, label
from ui.widgets.message import StreamView, bubble
from ui.widgets.notice import Empty, Notice, Remedy
from ui.widgets.transcript import PAGE, Transcript

if TYPE_CHECKING:
    from companion import Companion

_DRAFT_MS = 600
_NEEDS_SETUP = (SetupNeeded, ModelMissing, ServerDown, CloudRefused)


class ChatView(QFrame):
    id_opened = Signal(str)
    setup_wanted = Signal()

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self._turn: Cancel | None = None
        self._stream: StreamView | None = None
        self._unaccepted = ""
        self._draft_loaded = False
        self._count = PAGE
        self._about_model = self._accepted_as = ""
        self.transcript, self.composer, self.notice = Transcript(bridge, is_thread=True), Composer(), Notice()
        self.question = Notice(is_problem=False)
        self._empty = Empty("How was your day?", "Whatever you tell me, I'll remember next time. It stays with you.")
        self._pages = QStackedWidget()
        self._pages.addWidget(self._empty)
        self._pages.addWidget(self.transcript)
        self._hint = label(role="caption")
        self._hint.setContentsMargins(18, 0, 0, 0)
        layout = column(
            self._pages, centred(column(self.notice, self.question, self.composer, self._hint)), margins=(0, 0, 0, 10)
        )
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.composer)
        self._draft_timer = QTimer(self, singleShot=True, interval=_DRAFT_MS)
        self._draft_timer.timeout.connect(self.save_draft)
        self.composer.editor.textChanged.connect(self._draft_timer.start)
        self.composer.editor.textChanged.connect(self._prepare)
        self.composer.sent.connect(self._entered)
        self.composer.stopped.connect(self.stop)
        self.transcript.id_opened.connect(self.id_opened)
        self.transcript.earlier_wanted.connect(self._show_earlier)
        QShortcut(QKeySequence.StandardKey.Cancel, self, self.stop)
        bridge.announced.connect(self._noticed)

    def load(self, name: str, model: str) -> None:
        self.composer.editor.setPlaceholderText(f"Message {name}")
        self._about_model = model
        if not self._draft_loaded:
            self._bridge.run(self, lambda app: app.chat.draft(), self._restore_draft)
        self._prepare()
        self.refresh()

    def refresh(self) -> None:
        count = self._count
        self._bridge.run(self, lambda app: (app.chat.thread(count=count + 1), app.chat.open_session()), self._show)

    def stop(self) -> None:
        if self._turn:
            self._turn.set()

    def end_session(self) -> None:
        self.stop()
        self._bridge.run(self, lambda app: app.chat.close(wait=False), failed=self.notice.tell, slow=True)

    def save_draft(self) -> None:
        text = "\n".join(filter(None, [self._unaccepted, self.composer.text]))
        if self._draft_loaded:
            self._bridge.run(self, lambda app: app.chat.save_draft(text), failed=self.notice.tell)

    def _prepare(self) -> None:
        """Sending empties the editor, and that must not displace what was read in for the message."""
        text = self.composer.text
        if self._about_model and self._turn is None and not self.composer.is_sending:
            self._bridge.run(self, lambda app: app.chat.prepare(text))

    def _restore_draft(self, text: str) -> None:
        self._draft_loaded = True
        self.composer.give_back(text)

    def _noticed(self, event: Event) -> None:
        if isinstance(event, SessionsChanged | MemoryChanged):
            self.refresh()

    def _show_earlier(self) -> None:
        self._count += PAGE
        self.refresh()

    def _show(self, loaded: tuple[tuple[Message, ...], str | None]) -> None:
        messages, session = loaded
        state = f"Session {session}" if session else "Your next message starts a new session"
        self._hint.setText(f"{state} · {self._about_model}")
        if self._turn is None:
            clear(self.transcript.pending)
            self.transcript.set_messages(messages[-self._count :], earlier=len(messages) > self._count)
            self._pages.setCurrentWidget(self.transcript if messages else self._empty)

    def _entered(self, text: str) -> None:
        if ids.PATTERN.fullmatch(text):
            # An ID alone opens what it names. If nothing has it, it was an answer such as "S3".
            self._bridge.run(
                self,
                lambda app: app.sessions.show(text),
                lambda _: self.id_opened.emit(text),
                lambda _: self._send(text),
            )
        else:
            self._send(text)

    def _send(self, text: str, stored_as: str = "") -> None:
        """`stored_as` is the message's ID when it is being tried again."""
        self._turn = cancel = Cancel()
        self._unaccepted, self._count, self._stream = "" if stored_as else text, PAGE, StreamView()
        self.notice.hide()
        self.question.hide()
        self.composer.set_busy(True)
        last = next(reversed(self.transcript.messages), None)
        if not stored_as and not (last and last.role == "user" and last.text == text):
            sent = bubble(text)
            sent.setContentsMargins(8, 6, 8, 6)
            self.transcript.pending.addWidget(sent)
        self.transcript.pending.addWidget(self._stream)
        self._pages.setCurrentWidget(self.transcript)
        self.transcript.follow()
        listen = self._bridge.to_gui(self, self._hear)

        def take(app: "Companion") -> Turn:
            if stored_as:
                return app.chat.regenerate(stored_as, listen=listen, cancel=cancel)
            return app.chat.say(text, listen=listen, cancel=cancel)

        self._bridge.run(self, take, self._turn_done, partial(self._turn_failed, text), slow=True)

    def _hear(self, delta: Delta) -> None:
        if delta.kind == "accepted":
            self._unaccepted, self._accepted_as = "", delta.text
            self.save_draft()
        elif self._stream and delta.kind == "text":
            self._stream.append(delta.text)
        elif self._stream and delta.kind in ("activity", "waiting"):
            self._stream.set_status(f"{delta.text}…")

    def _turn_done(self, turn: Turn) -> None:
        self._end_turn()
        if turn.awaits_confirmation:
            answers = ("Keep it", partial(self._send, "No")), ("Forget it", partial(self._send, "Yes"))
            self.question.tell("Forget this for good?", *answers)

    def _end_turn(self) -> None:
        self._turn = self._stream = None
        self.composer.set_busy(False)
        self._prepare()
        self.refresh()

    def _turn_failed(self, text: str, error: CompanionError) -> None:
        remedies: list[Remedy] = []
        if self._unaccepted:
            self._unaccepted = ""
            self.composer.give_back(text)
        else:
            remedies.append(("Try again", partial(self._send, text, self._accepted_as)))
        if isinstance(error, _NEEDS_SETUP):
            remedies.append(("Set up", self.setup_wanted.emit))
        self.notice.tell(error, *remedies)
        self._end_turn()

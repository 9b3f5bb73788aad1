"""What the thread and a private chat share: messages above a composer, and the turn in progress."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QStackedWidget

from companion import Cancel
from companion.errors import CloudRefused, CompanionError, ModelMissing, ServerDown, SetupNeeded
from companion.values import Delta, Message, Turn
from ui.bridge import Bridge
from ui.chat.composer import Composer
from ui.widgets.actions import Mode
from ui.widgets.basic import centred, clear, column, row
from ui.widgets.message import StreamView, bubble
from ui.widgets.notice import Empty, Notice, Remedy
from ui.widgets.transcript import Transcript

if TYPE_CHECKING:
    from companion import Companion

Listen = Callable[[Delta], None]
Take = Callable[["Companion", Listen, Cancel], Turn]
_NEEDS_SETUP = (SetupNeeded, ModelMissing, ServerDown, CloudRefused)


class Conversation(QFrame):
    id_opened = Signal(str)
    setup_wanted = Signal()

    def __init__(self, bridge: Bridge, space: str, mode: Mode, empty: Empty) -> None:
        super().__init__()
        self.bridge, self.space = bridge, space
        self.turn: Cancel | None = None
        self._stream: StreamView | None = None
        self.transcript, self.composer = Transcript(bridge, mode), Composer()
        self.notice, self.question = Notice(), Notice(is_problem=False)
        self.footer = row(margins=(18, 0, 10, 0))
        self._empty, self._pages = empty, QStackedWidget()
        self._pages.addWidget(self.transcript)
        self._pages.addWidget(empty)
        below = column(self.notice, self.question, self.composer, self.footer)
        layout = column(self._pages, centred(below), margins=(0, 0, 0, 10))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.composer)
        self.composer.stopped.connect(self.stop)
        self.transcript.id_opened.connect(self.id_opened)
        escape = QShortcut(QKeySequence.StandardKey.Cancel, self, self.stop)
        escape.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)

    def stop(self) -> None:
        if self.turn:
            self.turn.set()

    def leave(self) -> None:
        """The app is quitting."""
        self.stop()

    def put_away(self) -> None:
        """The window is closing, and the app stays in the tray."""
        self.leave()

    def show_messages(self, messages: Sequence[Message], *, earlier: bool = False) -> None:
        if self.turn is None:
            self.transcript.set_messages(messages, earlier=earlier, streamed=self._stream)
            self._stream = None
            clear(self.transcript.pending)
            self._pages.setCurrentWidget(self.transcript if messages else self._empty)

    def take_turn(
        self, said: str, take: Take, done: Callable[[Turn], object], failed: Callable[[CompanionError], object]
    ) -> None:
        """`said` is shown above the reply until the turn is over."""
        self.turn, self._stream = (cancel := Cancel()), StreamView(self.transcript.requests)
        self.notice.hide()
        self.question.hide()
        self.composer.set_busy(True)
        self.composer.setFocus()
        self.transcript.requests.is_busy = True
        clear(self.transcript.pending)
        if said:
            self.transcript.pending.addWidget(sent := bubble(said))
            sent.setContentsMargins(8, 6, 8, 34)
        self.transcript.pending.addWidget(self._stream)
        self._pages.setCurrentWidget(self.transcript)
        self.transcript.follow()
        listen = self.bridge.to_gui(self, self.hear)
        self.bridge.run(self, lambda app: take(app, listen, cancel), done, failed, slow=True)

    def hear(self, delta: Delta) -> None:
        if self._stream and delta.kind != "accepted":
            self._stream.hear(delta)

    def end_turn(self) -> None:
        self.turn = None
        self.composer.set_busy(False)
        self.transcript.requests.is_busy = False

    def tell_problem(self, error: CompanionError, *remedies: Remedy) -> None:
        self.notice.tell(
            error, *remedies, *([("Set up", self.setup_wanted.emit)] if isinstance(error, _NEEDS_SETUP) else [])
        )

    def give_back(self, text: str, files: Sequence[str]) -> None:
        self.composer.give_back(text)
        for path in files:
            self.composer.attach(path)

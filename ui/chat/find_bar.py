"""Finding words in the conversation that is shown."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QTextCursor
from PySide6.QtWidgets import QFrame, QLineEdit

from companion.text import attached
from companion.values import Message
from ui.language import tr
from ui.widgets.basic import label, row, tool
from ui.widgets.prose import Prose, highlight
from ui.widgets.transcript import Transcript

Fetch = Callable[[Callable[[Sequence[Message]], None]], None]
_TYPING_MS, _LAYOUT_MS, _LONGEST = 200, 40, 200
# A minute in all, since a busy machine may take seconds to load the earlier messages.
_TRIES, _LAST_TRIES = 1500, 3


class FindBar(QFrame):
    wanted = Signal(int)
    """So many messages from the end have to be loaded."""
    closed = Signal()

    def __init__(self, transcript: Transcript, fetch: Fetch) -> None:
        """`fetch` gets all the messages to look in, since the transcript has only the latest."""
        super().__init__()
        self._transcript, self._fetch = transcript, fetch
        self._matches: list[tuple[str, int, int]] = []
        """Each one's message, its place among those in that message, and how far that is from the end."""
        self._at = self._tries = 0
        self.field = QLineEdit(placeholderText=tr("Find in this conversation"), maxLength=_LONGEST)
        self.field.setAccessibleName(tr("Find in this conversation"))
        self._count = label("", "caption", wrap=False)
        back, on = (
            tool(tr("Earlier match"), "caret-up", lambda: self.step(-1)),
            tool(tr("Later match"), "caret-down", lambda: self.step(1)),
        )
        self.setLayout(
            row(
                self.field,
                self._count,
                back,
                on,
                tool(tr("Close the search"), "x", self.put_away),
                spacing=4,
                margins=(0, 8, 0, 4),
            )
        )
        self._typing, self._laying_out = (QTimer(self, singleShot=True, interval=ms) for ms in (_TYPING_MS, _LAYOUT_MS))
        self._typing.timeout.connect(lambda: self._fetch(self._look_in))
        self._laying_out.timeout.connect(self._show_match)
        self.field.textChanged.connect(lambda: self._typing.start())
        self.field.returnPressed.connect(self._entered)
        self.hide()

    def bring_up(self) -> None:
        self.show()
        self.field.setFocus()
        self.field.selectAll()
        self._typing.start()

    def put_away(self) -> None:
        if not self.isHidden():
            self.hide()
            self._matches = []
            self._unmark()
            self.closed.emit()

    def step(self, by: int) -> None:
        self._unmark()
        if not self._matches:
            self._count.setText(tr("No match") if self.field.text() else "")
            return
        self._at, self._tries = (self._at + by) % len(self._matches), _TRIES
        self._count.setText(tr("{number} of {count}").format(number=self._at + 1, count=len(self._matches)))
        self.wanted.emit(self._matches[self._at][2])
        self._show_match()

    def _entered(self) -> None:
        """The search starts at the end, so Enter goes back in time."""
        self.step(1 if QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier else -1)

    def _look_in(self, messages: Sequence[Message]) -> None:
        wanted = "" if self.isHidden() else self.field.text().lower()
        self._at, self._matches = 0, []
        for at, message in enumerate(messages if wanted else ()):
            count = attached.words_of(message.text).lower().count(wanted)
            self._matches += [(message.id, nth, len(messages) - at) for nth in range(count)]
        self.step(-1)

    def _show_match(self) -> None:
        """Its message may still be on its way, or being laid out."""
        if not self._matches:
            return
        ref, nth, _ = self._matches[self._at]
        if (view := self._transcript.views.get(ref)) is None or not self._transcript.is_laid_out(view):
            self._tries -= 1
            if view:
                self._transcript.hold(view)
            if self._tries > 0:
                self._laying_out.start()
            return
        places: list[tuple[Prose, QTextCursor]] = [
            (part, place)
            for part in view.findChildren(Prose)
            if part.isVisible()
            for place in part.mark(self.field.text())
        ]
        if not places:  # It is in a formula or in Markdown's own marks, or Qt has yet to show the parts just made.
            self._transcript.hold(view)
            self._tries = min(self._tries - 1, _LAST_TRIES)
            if self._tries > 0:
                self._laying_out.start()
            return
        part, place = places[min(nth, len(places) - 1)]
        part.setExtraSelections([*part.extraSelections(), highlight(place, is_current=True)])
        self._transcript.hold(view, part.mapTo(view, part.cursorRect(place).topLeft()).y())

    def _unmark(self) -> None:
        for part in self._transcript.findChildren(Prose):
            part.setExtraSelections([])

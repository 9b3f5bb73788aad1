"""Where the user writes."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QPlainTextEdit

from ui.widgets.basic import Button, row

_MOST_LINES = 8


class Editor(QPlainTextEdit):
    submitted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._composing = False
        self.setAccessibleName("Message")
        self.setTabChangesFocus(True)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._composing = bool(event.preeditString())
        super().inputMethodEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n")
        elif not self._composing:
            self.submitted.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        lines = int(self.document().size().height())  # A plain-text layout measures in lines.
        policy = Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(policy.ScrollBarAsNeeded if lines > _MOST_LINES else policy.ScrollBarAlwaysOff)
        self.setFixedHeight(min(max(lines, 1), _MOST_LINES) * (self.fontMetrics().lineSpacing() + 1) + 10)


class Composer(QFrame):
    sent = Signal(str)
    stopped = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("composer")
        self._busy = self.is_sending = False
        self.editor = Editor()
        self.button = Button("Send", self._press, "send", "arrow-up-bold", icon_only=True)
        self.button.setFixedSize(34, 34)
        layout = row(self.editor, margins=(14, 9, 9, 9))
        layout.addWidget(self.button, 0, Qt.AlignmentFlag.AlignBottom)
        self.setLayout(layout)
        self.setFocusProxy(self.editor)
        self.editor.submitted.connect(self._submit)
        self.editor.textChanged.connect(self._refresh)
        self._refresh()

    @property
    def text(self) -> str:
        return self.editor.toPlainText()

    def give_back(self, text: str) -> None:
        """Put text before whatever has been typed since."""
        typed = self.text
        self.editor.clear()
        self.editor.insertPlainText("\n".join(filter(None, [text, typed])))

    def set_busy(self, busy: bool) -> None:
        self._busy = busy
        self.button.relabel(*(("Stop", "stop-fill") if busy else ("Send", "arrow-up-bold")))
        self._refresh()

    def _refresh(self) -> None:
        self.button.setEnabled(self._busy or bool(self.text.strip()))

    def _press(self) -> None:
        if self._busy:
            self.stopped.emit()
        else:
            self._submit()

    def _submit(self) -> None:
        if not self._busy and (text := self.text.strip()):
            self.is_sending = True
            self.editor.clear()
            self.is_sending = False
            self.sent.emit(text)

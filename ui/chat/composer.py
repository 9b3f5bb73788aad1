"""Where the user writes."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QPlainTextEdit

from ui.dialogs.basic import NOTE_FILES, choose_path
from ui.widgets.basic import STRETCH, Button, clear, column, row, tool
from ui.wording import clipped

_MOST_LINES = 8


class Editor(QPlainTextEdit):
    submitted = Signal()
    dropped = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._composing = False
        self.setAccessibleName("Message")
        self.setTabChangesFocus(True)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._composing = bool(event.preeditString())
        super().inputMethodEvent(event)

    def insertFromMimeData(self, source: QMimeData) -> None:
        """A file that is dropped or pasted is attached."""
        paths = [url.toLocalFile() for url in source.urls() if url.isLocalFile()]
        for path in paths:
            self.dropped.emit(path)
        if not paths:
            super().insertFromMimeData(source)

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
    sent = Signal(str, list)
    stopped = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("composer")
        self._busy = self.is_sending = False
        self.editor, self.files, self._chips = Editor(), list[str](), row(spacing=4)
        self.button = Button("Send", self._press, "send", "arrow-up-bold", icon_only=True)
        self.button.setFixedSize(34, 34)
        self.extras = row()
        """Beside the Send button."""
        attach = tool("Attach a text or Markdown file", "paperclip", self._choose_file)
        self.setLayout(
            column(
                self.editor,
                row(attach, self._chips, STRETCH, self.extras, self.button),
                spacing=2,
                margins=(10, 10, 9, 8),
            )
        )
        self.editor.dropped.connect(self.attach)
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

    def attach(self, path: str) -> None:
        self._show_files(list(dict.fromkeys([*self.files, path])))
        self.setFocus()

    def set_busy(self, busy: bool) -> None:
        self._busy = busy
        self.button.relabel(*(("Stop", "stop-fill") if busy else ("Send", "arrow-up-bold")))
        self._refresh()

    def _choose_file(self) -> None:
        choose_path(self, "Attach", self.attach, "file", NOTE_FILES)

    def _show_files(self, files: list[str]) -> None:
        self.files = files
        clear(self._chips)
        for path in files:
            without = partial(self._show_files, [each for each in files if each != path])
            self._chips.addWidget(chip := Button(clipped(Path(path).name, 20), without, "chip", "x"))
            chip.setAccessibleName(f"Remove {Path(path).name}")
        self._refresh()

    def _refresh(self) -> None:
        self.button.setEnabled(self._busy or bool(self.text.strip() or self.files))

    def _press(self) -> None:
        if self._busy:
            self.stopped.emit()
        else:
            self._submit()

    def _submit(self) -> None:
        text, files = self.text.strip(), self.files
        if not self._busy and (text or files):
            self._show_files([])
            self.is_sending = True
            self.editor.clear()
            self.is_sending = False
            self.sent.emit(text, files)

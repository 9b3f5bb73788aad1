"""Ctrl+K: an ID, a name, any words, or a place to go."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QWidget

from ui.bridge import Bridge
from ui.finding import Finder, Index, Row, RowList, Rows, as_id
from ui.widgets.basic import column, label

_MOVES = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_KEYS = "↑ ↓ to choose · Enter to open · Esc to close"


class Palette(QDialog):
    def __init__(
        self,
        parent: QWidget,
        bridge: Bridge,
        space: str,
        commands: Mapping[str, Callable[[], object]],
        open_id: Callable[[str], object],
    ) -> None:
        super().__init__(parent, Qt.WindowType.Dialog | Qt.WindowType.FramelessWindowHint)
        self._commands, self._open_id, self._is_entered = commands, open_id, False
        self.setObjectName("palette")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.finder, self.found = Finder(bridge, space, "An ID, a name or any words", self._arrived), Rows()
        self._list, self._hint = RowList(self.found, "Results"), label(_KEYS, "caption")
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(self.finder, self._list, self._hint, margins=(14, 14, 14, 10)))
        self.resize(min(640, parent.width() - 80), min(460, parent.height() - 120))
        self.move(parent.geometry().center().x() - self.width() // 2, parent.geometry().top() + 70)
        self.finder.textChanged.connect(lambda: self._show([]))
        self._list.clicked.connect(self._choose)
        self._show([])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _MOVES:
            self._list.keyPressEvent(event)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._is_entered = True  # If nothing is listed yet, the first thing that is found opens.
            self._choose(self._list.currentIndex())
        else:
            super().keyPressEvent(event)

    def _arrived(self, rows: list[Row]) -> None:
        was_entered = self._is_entered
        self._show(rows)
        self._hint.setText(_KEYS if self.found.rows else "Nothing matches. Try other words.")
        if was_entered:
            self._choose(self._list.currentIndex())

    def _show(self, rows: list[Row]) -> None:
        text, self._is_entered = self.finder.text().strip().casefold(), False
        commands = [Row("", name, "Command") for name in self._commands if f" {text}" in f" {name.casefold()}"]
        self.found.replace([*as_id(text), *commands, *rows])
        self._list.setCurrentIndex(self.found.index(0))

    def _choose(self, index: Index) -> None:
        if index.isValid():
            chosen = self.found.rows[index.row()]
            self.accept()
            self._open_id(chosen.id) if chosen.id else self._commands[chosen.title]()

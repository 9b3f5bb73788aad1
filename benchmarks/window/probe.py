"""Run as a script, so that it adds no imports: open a window, type a key as soon as it shows, and say when.

With `bare`, the window is one text box. Otherwise it is the `companion` command's, and a second line is printed once
that shows the thread.
"""

import os
import runpy
import sys
from typing import Any

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QPlainTextEdit

IS_BARE = sys.argv[1:] == ["bare"]
_exec = QApplication.exec


def probe() -> None:
    shown = [each for each in QApplication.topLevelWidgets() if each.isVisible() and each.windowHandle().isExposed()]
    editor = shown[0].focusWidget() or shown[0] if shown else None
    if not isinstance(editor, QPlainTextEdit):
        return QTimer.singleShot(1, probe)
    if not editor.toPlainText():
        QApplication.sendEvent(
            editor, QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_A, Qt.KeyboardModifier.NoModifier, "a")
        )
        editor.repaint()
        print(editor.toPlainText(), flush=True)
    window: Any = shown[0]
    if IS_BARE or window.views.chat.footer.itemAt(0).widget().text().strip():
        print("loaded", flush=True)
        os._exit(0)
    return QTimer.singleShot(10, probe)


def run(*_: object) -> int:
    QTimer.singleShot(0, probe)
    return _exec()


if __name__ == "__main__":
    if IS_BARE:
        application, box = QApplication([]), QPlainTextEdit()
        box.resize(1180, 780)
        box.show()
        run()
    QApplication.exec = run  # type: ignore[method-assign]
    del sys.argv[1:]
    runpy.run_module("companion", run_name="__main__")

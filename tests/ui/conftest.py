import pytest
from PySide6.QtCore import Qt

from companion import Companion
from ui.bridge import Bridge
from ui.window import Window


@pytest.fixture
def open_window(qtbot, app, home, clock):
    def open_():
        window = Window(Bridge(lambda: Companion(home, clock=clock)))
        qtbot.addWidget(window)
        window.show()
        qtbot.waitUntil(lambda: bool(window.chat.composer.editor.placeholderText()), timeout=30_000)
        return window

    return open_


@pytest.fixture
def until(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=30_000)


@pytest.fixture
def send(qtbot):
    def type_and_enter(window, text):
        window.chat.composer.editor.insertPlainText(text)
        qtbot.keyClick(window.chat.composer.editor, Qt.Key.Key_Return)

    return type_and_enter

"""Asking for text. Dialogs are opened and not run, so that nothing waits in a nested event loop."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QPlainTextEdit, QWidget

from ui.widgets.basic import STRETCH, Button, Item, column, label, row


def dialog(parent: QWidget, title: str, width: int = 520) -> QDialog:
    made = QDialog(parent.window())  # A page redraws its children, and the dialog must outlive that.
    made.setWindowTitle(title)
    made.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    made.setMinimumWidth(width)
    return made


def ask_for_text(
    parent: QWidget,
    title: str,
    fields: Mapping[str, tuple[str, str]],
    save: Callable[[dict[str, str]], object],
    lines: int = 5,
) -> None:
    """`fields` has each one's label and present text. `save` gets those that were changed, if any were."""
    window = dialog(parent, title)
    readers: dict[str, Callable[[], str]] = {}
    items: list[Item] = []
    for name, (about, text) in fields.items():
        editor = QLineEdit(text) if lines == 1 else QPlainTextEdit(text, tabChangesFocus=True)
        editor.setAccessibleName(about)
        if isinstance(editor, QPlainTextEdit):
            editor.setFixedHeight(editor.fontMetrics().lineSpacing() * min(lines, 2 + len(text) // 60) + 24)
        readers[name] = editor.text if isinstance(editor, QLineEdit) else editor.toPlainText
        items += [label(about, "section"), editor]

    def finish() -> None:
        if changed := {name: read() for name, read in readers.items() if read() != fields[name][1]}:
            save(changed)
        window.accept()

    confirm = Button("Save", finish, "primary")
    buttons = row(STRETCH, Button("Cancel", window.reject), confirm, margins=(0, 8, 0, 0))
    window.setLayout(column(label(title, "heading"), *items, buttons, spacing=6, margins=(22, 18, 22, 18)))
    confirm.setDefault(True)
    window.open()

"""Finding things in a window as a person would: by what they say."""

from PySide6.QtWidgets import QDialog, QLabel, QMenu, QPushButton, QWidget


def button(widget, name):
    found = widget.findChildren(QPushButton)
    return next(
        (each for each in found if each.accessibleName() == name and each.isVisible() and each.isEnabled()), None
    )


def press(widget, name):
    button(widget, name).click()


def choose(window, text):
    """Returns whether a menu was open."""
    menu = next((each for each in window.findChildren(QMenu) if each.isVisible()), None)
    if menu:
        next(action for action in menu.actions() if action.text() == text).trigger()
        menu.close()
    return bool(menu)


def shown(widget):
    return "\n".join(each.text() for each in widget.findChildren(QLabel) if each.isVisible())


def open_dialog(window):
    return next(each for each in window.findChildren(QDialog) if each.isVisible())


def field(widget, name):
    return next(
        (each for each in widget.findChildren(QWidget) if each.accessibleName() == name and each.isVisible()), None
    )

"""Opening the window."""

import os
import signal
import sys

from companion.errors import CompanionError
from ui import libraries


def launch() -> int:
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if sys.platform == "linux" and not (platform or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        raise CompanionError("There is no display to open the window on. In a terminal, use `companion chat`.")
    if not libraries.ensure(x11=platform == "xcb" or not (platform or os.environ.get("WAYLAND_DISPLAY"))):
        return 1

    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    from ui.bridge import Bridge
    from ui.window import Window

    application = QApplication(["Companion"])
    window = Window(Bridge())
    window.show()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: QTimer.singleShot(0, window.close))
    # Python runs its signal handlers only when Qt hands it control.
    pulse = QTimer(interval=1000)
    pulse.timeout.connect(lambda: None)
    pulse.start()
    return application.exec()

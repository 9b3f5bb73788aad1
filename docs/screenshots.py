"""Make the manual's screenshots from the conversation in a data folder.

python -m docs.screenshots FOLDER
"""

import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from ui.bridge import Bridge
from ui.theme import theme
from ui.window import Window

IMAGES = Path(__file__).parent / "images"
_SETTLE_MS = 2500


def main(home: str) -> None:
    IMAGES.mkdir(exist_ok=True)
    application = QApplication([])
    window = Window(Bridge(Path(home)))
    window.resize(1180, 680)
    window.show()
    steps = [
        lambda: theme().choose("light"),
        lambda: window.grab().save(str(IMAGES / "chat-light.png")),
        lambda: (theme().choose("dark"), window.open_id("S1")),
        lambda: window.grab().save(str(IMAGES / "sessions-dark.png")),
        lambda: (theme().choose("light"), window.go(window.memory), window.memory.go(window.memory.known)),
        lambda: window.grab().save(str(IMAGES / "memory-light.png")),
        window.close,
    ]
    for number, step in enumerate(steps, 1):
        QTimer.singleShot(number * _SETTLE_MS, step)
    application.exec()


if __name__ == "__main__":
    main(sys.argv[1])

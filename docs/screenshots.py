"""Make the manual's screenshots from the conversation in a data folder. Its last reply should have recalled something.

python -m docs.screenshots FOLDER
"""

import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from ui.bridge import Bridge
from ui.shell.window import Window
from ui.theme import theme

IMAGES = Path(__file__).parent / "images"
_SETTLE_MS = 1500


def main(home: str) -> None:
    IMAGES.mkdir(exist_ok=True)
    application = QApplication([])
    window = Window(Bridge(Path(home)))
    views = window.views
    window.resize(1180, 740)
    window.show()
    scenes = {
        "chat-light": lambda: window.explain(views.chat.transcript.messages[-1].id),
        "sessions-dark": lambda: window.open_id("S1"),
        "memory-light": lambda: (window.go("memory"), views.memory.go(views.memory.known)),
        "personas-dark": lambda: (window.go("settings"), views.settings.go(views.settings.personas)),
    }
    for number, (name, arrange) in enumerate(scenes.items(), 1):
        steps = (
            arrange,
            lambda name=name: theme().choose(name.partition("-")[2]),
            lambda name=name: window.grab().save(str(IMAGES / f"{name}.png")),
        )
        for at, step in enumerate(steps):
            QTimer.singleShot((3 * number + at) * _SETTLE_MS, step)
    QTimer.singleShot(3 * (len(scenes) + 1) * _SETTLE_MS, window.quit)
    window.ended.connect(lambda: application.exit(0))
    application.exec()


if __name__ == "__main__":
    main(sys.argv[1])

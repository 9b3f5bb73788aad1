"""Make the manual's screenshots, from a real conversation with the model in OLLAMA_HOST and COMPANION_MODEL.

python -m docs.screenshots
"""

from datetime import datetime, timedelta
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from companion import Companion
from ui.bridge import Bridge
from ui.theme import theme
from ui.window import Window

HOME = Path(__file__).parent.parent / ".cache" / "screenshots"
IMAGES = Path(__file__).parent / "images"
SESSIONS = {
    40: ["I'm allergic to peanuts, so I read every label. Today I finally found a safe granola."],
    12: [
        "We adopted a greyhound this weekend and named him Pilot.",
        "He is terrified of the stairs. The vet sees him on Thursday.",
    ],
}


def converse() -> None:
    today = datetime.now().astimezone()
    for days_ago, texts in SESSIONS.items():
        with Companion(HOME, clock=(today - timedelta(days=days_ago)).astimezone) as app:
            for text in texts:
                app.chat.say(text)
            app.chat.close()
    with Companion(HOME) as app:
        app.chat.say("What was my dog afraid of?")
        app.chat.close()


def main() -> None:
    if not HOME.exists():
        converse()
    IMAGES.mkdir(exist_ok=True)
    application = QApplication([])
    window = Window(Bridge(lambda: Companion(HOME)))
    window.resize(1180, 720)
    window.show()
    QTest.qWait(3000)
    theme().choose("light")
    QTest.qWait(500)
    window.grab().save(str(IMAGES / "chat-light.png"))
    theme().choose("dark")
    window.open_id("S2")
    QTest.qWait(1500)
    window.grab().save(str(IMAGES / "sessions-dark.png"))
    window.close()
    application.quit()


if __name__ == "__main__":
    main()

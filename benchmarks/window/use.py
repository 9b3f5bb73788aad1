"""Using the window in a process of its own, with a pulse that notices when the GUI thread stands still."""

import gc
import json
import os
import time
from collections.abc import Callable
from itertools import pairwise
from typing import Any

import psutil
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication, QDialog

from benchmarks import scale
from benchmarks.documents import speed
from companion.cli.main import OBJECTS_BETWEEN_COLLECTIONS
from ui.shell.launch import open_window
from ui.shell.window import Window

TURNS, REPEATS = 500, 3
LONG_REPLY, MATHS = "Write at length, please.", "Derive it, please."
_SETTLE_SECONDS = 1.0
_SEARCHES = ("my running shoes", "what did I cook last summer", "guitar lessons")


def stall(start: Callable[[], object], is_over: Callable[[], object], settle: float = _SETTLE_SECONDS) -> float:
    """The longest gap in a 2 ms pulse, in milliseconds, from `start` until a while after it is over."""
    loop, pulse, beats, ended = QEventLoop(), QTimer(interval=2), [time.perf_counter()], list[float]()

    def beat() -> None:
        beats.append(now := time.perf_counter())
        if len(beats) == 2:
            start()
        elif not ended and is_over():
            ended.append(now)
        elif ended and now - ended[0] >= settle:
            loop.quit()

    pulse.setTimerType(Qt.TimerType.PreciseTimer)
    pulse.timeout.connect(beat)
    pulse.start()
    loop.exec()
    pulse.stop()
    return max(later - earlier for earlier, later in pairwise(beats)) * 1000


def turn(window: Window, text: str, settle: float = _SETTLE_SECONDS) -> float:
    chat = window.views.chat

    def send() -> None:
        chat.composer.editor.insertPlainText(text)
        chat.composer.editor.submitted.emit()

    return stall(send, lambda: chat.turn is None and not chat.transcript.pending.count(), settle)


def search(window: Window, text: str) -> float:
    view = window.views.sessions
    before = view.model.rows
    return stall(lambda: view.finder.setText(text), lambda: view.model.rows is not before, 0.3)


def open_long(window: Window, ref: str) -> float:
    window.open_id("S1")
    stall(lambda: None, lambda: True, 0.5)
    return stall(lambda: window.open_id(ref), lambda: ref in window.views.sessions.reader.transcript.views)


def documents(window: Window, long_session: str) -> dict[str, list[float]]:
    chat, found = window.views.chat, dict[str, list[float]]()
    found["Streaming 40 formulas"] = [turn(window, MATHS, 3)]
    chat.composer.attach(str(speed.made(300)))
    found["Attaching a 300-page PDF"] = [turn(window, "where does the quillwort grow", 2)]
    found["Opening one of its pages"] = [stall(lambda: window.open_id("N1.300"), lambda: True)]
    for dialog in window.findChildren(QDialog):
        dialog.reject()
    found["Showing a past conversation"] = [stall(lambda: chat.show_conversation(long_session), lambda: True, 2)]
    chat.show_conversation(None)
    return found


def main(long_session: str, questions: list[str]) -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)  # As the `companion` command does.
    with scale.stand_in_vectors():
        application, window = QApplication([]), open_window()
        stall(lambda: None, lambda: window.views.chat.composer.editor.placeholderText(), 3)
        found: dict[str, Any] = {"Streaming a 20 KB reply": [turn(window, LONG_REPLY) for _ in range(REPEATS)]}
        found["Showing Sessions for the first time"] = [stall(lambda: window.go("sessions"), lambda: True, 2)]
        found["Opening a 2,000-message transcript"] = [
            open_long(window, f"{long_session}.{n}") for n in (1, 1000, 2000)
        ]
        found["Searching"] = [search(window, text) for text in _SEARCHES]
        window.go("chat")
        found |= documents(window, long_session)
        memory = {}
        for number in range(1, (TURNS if questions else 0) + 1):
            turn(window, questions[number % len(questions)], 0)
            if number % 100 == 0:
                memory[number] = psutil.Process().memory_info().rss // 10**6
        print(json.dumps({"stalls": found, "memory": memory}), flush=True)
        application.quit()
        os._exit(0)

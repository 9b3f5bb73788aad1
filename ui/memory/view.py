"""The tabs under Memory."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QStackedWidget, QTabBar

from companion.values import Waiting
from ui.bridge import Bridge
from ui.memory.core import CorePage
from ui.memory.known import KnownPage
from ui.memory.page import Page
from ui.memory.story import StoryPage
from ui.memory.threads import ThreadsPage
from ui.widgets.basic import STRETCH, centred, column, label, row

_TITLES = ("Core", "What I know", "Open threads", "Story")


class MemoryView(QFrame):
    id_opened = Signal(str)

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self.core, self.known = CorePage(bridge), KnownPage(bridge)
        self.threads, self.story = ThreadsPage(bridge), StoryPage(bridge)
        self.tabs, self._pages = QTabBar(drawBase=False, expanding=False), QStackedWidget()
        self.tabs.setAccessibleName("Memory")
        pages: list[Page[Any]] = [self.core, self.known, self.threads, self.story]
        for title, page in zip(_TITLES, pages, strict=True):
            self.tabs.addTab(title)
            self._pages.addWidget(page)
            page.id_opened.connect(self.id_opened)
        self.tabs.currentChanged.connect(self._pages.setCurrentIndex)
        header = column(label("Memory", "title"), row(self.tabs, STRETCH), margins=(0, 20, 0, 4))
        self.setLayout(column(centred(header), self._pages, spacing=0))
        self.setFocusProxy(self.tabs)

    def go(self, page: QFrame) -> None:
        self.tabs.setCurrentIndex(self._pages.indexOf(page))

    def open_period(self, ref: str) -> None:
        self.story.open_period(ref)
        self.go(self.story)

    def show_waiting(self, waiting: Waiting) -> None:
        for at, count in enumerate((waiting.nominations, waiting.conflicts)):
            self.tabs.setTabText(at, _TITLES[at] + " •" * bool(count))

"""The main window: a sidebar, and one view at a time."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QLabel, QMainWindow, QStackedWidget, QWidget

from companion.errors import CompanionError
from companion.events import Event, MemoryChanged
from companion.values import DEFAULT_SPACE, Waiting
from ui.bridge import Bridge
from ui.chat.view import ChatView
from ui.locked import LockedView
from ui.memory.view import MemoryView
from ui.reminders import Reminders
from ui.sessions.view import SessionsView
from ui.settings.view import SettingsView
from ui.status import StatusLine
from ui.theme import app_icon, theme
from ui.welcome import WelcomeView
from ui.widgets.basic import STRETCH, Button, centred, column, frame, label, row
from ui.widgets.notice import Notice

if TYPE_CHECKING:
    from companion import Companion
    from companion.settings import Settings

# Quitting saves the draft and closes the session, and never waits on a model.
_QUIT_SECONDS = 3


class Window(QMainWindow):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        theme()
        self.setWindowTitle("Companion")
        self.setWindowIcon(app_icon())
        self.setMinimumSize(760, 520)
        self.resize(1180, 780)
        self.chat, self.sessions, self.welcome = ChatView(bridge), SessionsView(bridge), WelcomeView(bridge)
        self.memory, self.reminder = MemoryView(bridge, DEFAULT_SPACE), Notice(is_problem=False)
        self.settings, self.locked = SettingsView(bridge, DEFAULT_SPACE), LockedView(bridge)
        self.notice, self.views = Notice(), QStackedWidget()
        for view in (self.chat, self.sessions, self.memory, self.settings, self.welcome, self.locked):
            self.views.addWidget(view)
        self._name, self.status = label("Companion", "heading"), StatusLine(bridge)
        self._tabs: dict[QWidget, Button] = {
            self.chat: Button("Chat", partial(self.go, self.chat), "nav", "chat-circle"),
            self.sessions: Button("Sessions", partial(self.go, self.sessions), "nav", "books"),
            self.memory: Button("Memory", partial(self.go, self.memory), "nav", "sparkle"),
            self.settings: Button("Settings", partial(self.go, self.settings), "nav", "gear"),
            self.welcome: Button("Model", self._set_up, "nav", "cpu"),
        }
        self._sidebar = self._build_sidebar()
        main = column(centred(column(self.notice, self.reminder)), self.views, spacing=0)
        main.setStretch(1, 1)
        self.setCentralWidget(frame(row(self._sidebar, main, spacing=0), "page"))
        self._connect()
        self.go(self.chat)
        self._load()

    def go(self, view: QWidget) -> None:
        self.views.setCurrentWidget(view)
        for each, tab in self._tabs.items():
            tab.setChecked(each is view)
        view.setFocus()

    def open_id(self, ref: str) -> None:
        self.sessions.open_id(ref)
        self.go(self.sessions)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.chat.stop()
        self.welcome.stop()
        self.chat.save_draft()
        self._bridge.close(_quit, _QUIT_SECONDS)
        super().closeEvent(event)

    def _build_sidebar(self) -> QWidget:
        logo = QLabel()
        logo.setPixmap(app_icon().pixmap(26, 26))
        logo.setFixedWidth(26)
        for tab in self._tabs.values():
            tab.setCheckable(True)
        self.new_session = Button("New session", self._start_afresh, icon="plus")
        self.new_session.setToolTip("End this session, so that I reflect on it, and start a fresh one")
        *top, model = self._tabs.values()
        brand = row(logo, self._name, spacing=10, margins=(6, 4, 0, 14))
        layout = column(
            brand,
            row(self.new_session, margins=(0, 0, 0, 10)),
            *top,
            STRETCH,
            self.status,
            model,
            spacing=3,
            margins=(12, 16, 12, 12),
        )
        sidebar = frame(layout, "sidebar")
        sidebar.setFixedWidth(188)
        return sidebar

    def _connect(self) -> None:
        self.chat.id_opened.connect(self.open_id)
        self.chat.setup_wanted.connect(self._set_up)
        self.sessions.continued.connect(partial(self.go, self.chat))
        self.sessions.period_opened.connect(self._open_period)
        self.memory.id_opened.connect(self.open_id)
        Reminders(self._bridge, self).due.connect(self._remind)
        self.locked.mended.connect(self._load)
        self.welcome.finished.connect(self._load)
        self._bridge.announced.connect(self._noticed)
        self._bridge.failed.connect(self.notice.tell)
        QShortcut(QKeySequence.StandardKey.New, self, self._start_afresh)
        QShortcut(QKeySequence("Ctrl+Q"), self, self.close)
        QShortcut(QKeySequence("Ctrl+1"), self, partial(self.go, self.chat))
        QShortcut(QKeySequence("Ctrl+2"), self, partial(self.go, self.sessions))
        QShortcut(QKeySequence("Ctrl+3"), self, partial(self.go, self.memory))
        QShortcut(QKeySequence("Ctrl+K"), self, self._find)

    def _load(self) -> None:
        def start(app: "Companion") -> "Settings":
            app.jobs.start()
            return app.settings.current()

        self._bridge.run(self, start, self._loaded, self._cannot_open)

    def _loaded(self, settings: "Settings") -> None:
        theme().choose(settings.theme)
        self._name.setText(settings.name)
        self.status.show_paused(settings.paused)
        self._sidebar.setVisible(bool(settings.model))
        self.chat.load(settings.name, settings.model)
        self._count_waiting()
        if settings.model:
            self.go(self.chat)
        else:
            self._set_up()

    def _cannot_open(self, error: CompanionError) -> None:
        self._sidebar.hide()
        self.locked.explain(error)
        self.go(self.locked)

    def _set_up(self) -> None:
        self.go(self.welcome)
        self._bridge.run(self, lambda app: app.settings.current(), lambda now: self.welcome.begin(now.name, now.model))

    def _start_afresh(self) -> None:
        self.chat.end_session()
        self.go(self.chat)

    def _find(self) -> None:
        self.go(self.sessions)
        self.sessions.finder.selectAll()
        self.sessions.finder.setFocus()

    def _open_period(self, ref: str) -> None:
        self.memory.open_period(ref)
        self.go(self.memory)

    def _remind(self, text: str) -> None:
        self.reminder.tell(text, ("Open threads", self._open_threads))

    def _open_threads(self) -> None:
        self.memory.go(self.memory.threads)
        self.go(self.memory)

    def _count_waiting(self) -> None:
        self._bridge.run(self, lambda app: app.memory.waiting(), self._show_waiting)

    def _show_waiting(self, waiting: Waiting) -> None:
        """A dot, and nothing that interrupts."""
        tab, waits = self._tabs[self.memory], bool(waiting.nominations or waiting.conflicts)
        tab.relabel("Memory" + "  •" * waits, "sparkle")
        tab.setAccessibleName("Memory" + ", something waits for you" * waits)
        self.memory.show_waiting(waiting)

    def _noticed(self, event: Event) -> None:
        if isinstance(event, MemoryChanged):
            self._count_waiting()


def _quit(app: "Companion") -> None:
    app.jobs.stop()
    app.chat.quit()

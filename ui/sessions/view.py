"""Browsing sessions, and opening anything by its ID."""

from functools import partial

from PySide6.QtCore import QModelIndex, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QListView, QStackedWidget

from companion.errors import CompanionError, NotFound
from companion.events import Event, MemoryChanged, SessionsChanged
from companion.values import Backlog, Digest, Session
from ui.bridge import Bridge
from ui.sessions.listing import SessionDelegate, SessionList
from ui.sessions.reader import SessionReader
from ui.widgets.basic import centred, column, frame, row
from ui.widgets.notice import Empty, Notice


class SessionsView(QFrame):
    continued = Signal()
    period_opened = Signal(str)

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self.finder = QLineEdit(placeholderText="An ID or a title", clearButtonEnabled=True)
        self.finder.setAccessibleName("Open by ID or title")
        self.model, self.listing = SessionList(bridge), QListView(uniformItemSizes=True)
        self.listing.setModel(self.model)
        self.listing.setItemDelegate(SessionDelegate(self.listing))
        self.listing.setAccessibleName("Sessions")
        self.listing.setMouseTracking(True)
        self.listing.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.reader, self.notice, self.backlog = SessionReader(bridge), Notice(), Notice(is_problem=False)
        self._offered = 0
        self._pages = QStackedWidget()
        self._pages.addWidget(
            Empty("No sessions yet", "Each conversation will be kept here in full, beside what I remember of it.")
        )
        self._pages.addWidget(self.reader)
        self._pane = frame(column(self.finder, self.listing, spacing=10, margins=(12, 18, 12, 0)), "pane")
        main = column(centred(column(self.notice, self.backlog)), self._pages, spacing=0)
        main.setStretch(1, 1)
        self.setLayout(row(self._pane, main, spacing=0))
        self.setFocusProxy(self.listing)
        self.finder.returnPressed.connect(lambda: self.open_id(self.finder.text()))
        self.listing.selectionModel().currentChanged.connect(self._picked)
        self.model.modelReset.connect(self._listed)
        self.reader.id_opened.connect(self.open_id)
        self.reader.continued.connect(self.continued)
        bridge.announced.connect(self._noticed)

    def open_id(self, ref: str) -> None:
        self.notice.hide()
        self._bridge.run(self, lambda app: app.sessions.show(ref), partial(self._show, ref), self.notice.tell)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._pane.setFixedWidth(max(180, min(270, self.width() // 4)))

    def _noticed(self, event: Event) -> None:
        if isinstance(event, SessionsChanged | MemoryChanged) and self.isVisible():
            self._refresh()

    def _refresh(self) -> None:
        self.model.refresh()
        if session := self.reader.session:
            self._bridge.run(self, lambda app: app.sessions.open(session.id), self._update, self._gone)
        self._bridge.run(self, lambda app: app.sessions.backlog(), self._offer)

    def _gone(self, error: CompanionError) -> None:
        if isinstance(error, NotFound):  # It was forgotten.
            self.reader.session = None
            self._pages.setCurrentIndex(0)
            self.model.refresh()
        else:
            self.notice.tell(error)

    def _offer(self, backlog: Backlog) -> None:
        """Once for each size of the backlog, so that dismissing it holds."""
        if backlog.sessions and backlog.sessions != self._offered:
            count = f"{backlog.sessions} imported session{'s' * (backlog.sessions != 1)}"
            read = partial(self._bridge.run, self, lambda app: app.sessions.distil_backlog())
            self.backlog.tell(
                f"I can search {count}, but haven't read them through. That takes {backlog.in_words}.",
                ("Read them when idle", read),
            )
        self._offered = backlog.sessions

    def _update(self, session: Session) -> None:
        if self.reader.session and self.reader.session.id == session.id:
            self.reader.show_session(session)

    def _listed(self) -> None:
        if self._pages.currentIndex() == 0 and self.model.sessions:
            self.open_id(self.model.sessions[0].id)
        self._select_current()

    def _picked(self, index: QModelIndex) -> None:
        if index.isValid():
            self.open_id(self.model.sessions[index.row()].id)

    def _show(self, ref: str, found: Session | Digest) -> None:
        if isinstance(found, Digest):
            self.period_opened.emit(found.id)
            return
        self._pages.setCurrentWidget(self.reader)
        self.reader.show_session(found)
        self.reader.jump(ref.strip().upper())
        self._select_current()

    def _select_current(self) -> None:
        current = self.reader.session.id if self.reader.session else None
        place = next((n for n, session in enumerate(self.model.sessions) if session.id == current), -1)
        with QSignalBlocker(self.listing.selectionModel()):
            self.listing.setCurrentIndex(self.model.index(place))
        self.listing.viewport().update()

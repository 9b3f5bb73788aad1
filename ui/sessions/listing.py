"""The list of sessions: a model that is fetched in pages, and how a row is painted."""

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from companion.values import SessionSummary
from ui import when
from ui.bridge import Bridge
from ui.theme import theme

Index = QModelIndex | QPersistentModelIndex

_PAGE = 100
_ROOT = QModelIndex()


class SessionList(QAbstractListModel):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self.sessions: list[SessionSummary] = []
        self._more = False

    def refresh(self) -> None:
        limit = max(len(self.sessions), _PAGE)
        self._bridge.run(self, lambda app: app.sessions.list(newest_first=True, limit=limit), self._replace)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.sessions)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        session = self.sessions[index.row()]
        return {Qt.ItemDataRole.DisplayRole.value: session.title, Qt.ItemDataRole.UserRole.value: session}.get(role)

    def canFetchMore(self, parent: Index) -> bool:
        return self._more

    def fetchMore(self, parent: Index) -> None:
        self._more, offset = False, len(self.sessions)
        self._bridge.run(self, lambda app: app.sessions.list(newest_first=True, offset=offset, limit=_PAGE), self._add)

    def _replace(self, sessions: list[SessionSummary]) -> None:
        self.beginResetModel()
        self.sessions, self._more = sessions, len(sessions) >= _PAGE
        self.endResetModel()

    def _add(self, page: list[SessionSummary]) -> None:
        known = {session.id for session in self.sessions}
        if new := [session for session in page if session.id not in known]:
            self.beginInsertRows(_ROOT, len(self.sessions), len(self.sessions) + len(new) - 1)
            self.sessions += new
            self.endInsertRows()
        self._more = len(page) == _PAGE


class SessionDelegate(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, option.fontMetrics.height() * 2 + 22)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        session: SessionSummary = index.data(Qt.ItemDataRole.UserRole)
        colours = theme().colours
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        selected = option.state & QStyle.StateFlag.State_Selected
        if selected or option.state & QStyle.StateFlag.State_MouseOver:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours["accent_soft" if selected else "side"]))
            painter.drawRoundedRect(option.rect.adjusted(0, 1, 0, -1), 10, 10)
        small = QFont(option.font)
        small.setPointSizeF(small.pointSizeF() - 2)
        box = option.rect.adjusted(12, 9, -10, -9)
        detail = f"{session.id} · {when.day_and_time(session.started)}"
        for line, (text, font, colour) in enumerate([(session.title, option.font, "text"), (detail, small, "muted")]):
            painter.setFont(font)
            painter.setPen(QColor(colours[colour]))
            place = QRect(box.x(), box.y() + line * box.height() // 2, box.width(), box.height() // 2)
            fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width())
            painter.drawText(place, Qt.AlignmentFlag.AlignVCenter, fitted)
        painter.restore()

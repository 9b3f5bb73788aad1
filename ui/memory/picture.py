"""The claim graph around one subject. Each neighbour is a button that moves there."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from companion.values import Subject
from ui.theme import theme
from ui.widgets.basic import Button
from ui.wording import called

# More would overlap. The list of subjects has them all.
_MOST_LINKS = 10
_LONGEST_NAME = 18


class GraphPicture(QWidget):
    def __init__(self, subject: Subject, go: Callable[[str], object]) -> None:
        super().__init__()
        self._links = subject.links[:_MOST_LINKS]
        self._centre = Button(called(subject.name)[:_LONGEST_NAME], lambda: None, "primary")
        self._centre.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._nodes = [Button(called(link.name)[:_LONGEST_NAME], partial(go, link.id)) for link in self._links]
        for node in (self._centre, *self._nodes):
            node.setParent(self)
        self.setAccessibleName(f"Who is linked to {called(subject.name)}")
        self.setFixedHeight(70 if len(self._links) <= 2 else 230)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for node, place in zip((self._centre, *self._nodes), (self._middle(), *self._places()), strict=True):
            node.adjustSize()
            node.move(place.toPoint() - node.rect().center())

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, painter = theme().colours, QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        font = painter.font()
        font.setPointSizeF(font.pointSizeF() - 2)
        painter.setFont(font)
        for link, place in zip(self._links, self._places(), strict=True):
            painter.setPen(QPen(QColor(colours["line"]), 2))
            painter.drawLine(self._middle(), place)
            text = link.relation if link.outward else f"{link.relation} of"
            box = QRectF(painter.fontMetrics().boundingRect(text)).adjusted(-5, -1, 5, 1)
            box.moveCenter((self._middle() + place) / 2)
            painter.fillRect(box, QColor(colours["page"]))
            painter.setPen(QColor(colours["muted"]))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
        painter.end()

    def _middle(self) -> QPointF:
        return QRectF(self.rect()).center()

    def _places(self) -> list[QPointF]:
        across, up = min(self.width() / 2 - 80, 260), self.height() / 2 - 24
        turns = (2 * math.pi * at / len(self._links) for at in range(len(self._links)))
        return [self._middle() + QPointF(across * math.cos(turn), up * math.sin(turn)) for turn in turns]

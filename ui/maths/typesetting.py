"""LaTeX to a picture, by ziamath. That takes up to tens of milliseconds, so it is done on a thread of its own."""

import math
import threading
from dataclasses import dataclass
from functools import cache
from queue import SimpleQueue

from PySide6.QtCore import QObject, QRectF, Qt, Signal
from PySide6.QtGui import QFont, QFontMetricsF, QImage, QPainter

from ui.maths.syntax import LONGEST

# The size of the drawing, and how much larger than the text around it a formula is shown, as its letters are smaller.
_EM, _ENLARGED = 100, 1.05
_INK = "#010203"
_KEPT = 2000
_WIDEST, _TALLEST = 100 * _EM, 60 * _EM


@dataclass(frozen=True)
class Formula:
    latex: str
    is_display: bool

    @property
    def source(self) -> str:
        return f"$${self.latex}$$" if self.is_display else f"${self.latex}$"


@dataclass(frozen=True)
class Drawing:
    svg: str
    width: float
    above: float
    below: float
    """How far it reaches on either side of the baseline."""

    def picture(self, font: QFont, colour: str, pixel_ratio: float) -> QImage:
        """Qt centres a picture a quarter of an x above the baseline, so it is padded to stand right there."""
        from PySide6.QtSvg import QSvgRenderer

        metrics = QFontMetricsF(font)
        scale, centre = _ENLARGED * 2 * metrics.xHeight() / _EM, metrics.xHeight() / 4
        half = math.ceil(max(self.above * scale - centre, self.below * scale + centre))
        width = math.ceil(self.width * scale) + 2
        made = QImage(
            round(width * pixel_ratio), round(2 * half * pixel_ratio), QImage.Format.Format_ARGB32_Premultiplied
        )
        made.setDevicePixelRatio(pixel_ratio)
        made.fill(Qt.GlobalColor.transparent)
        place = QRectF(1, half + centre - self.above * scale, self.width * scale, (self.above + self.below) * scale)
        with QPainter(made) as painter:
            QSvgRenderer(self.svg.replace(_INK, colour).encode()).render(painter, place)
        return made


def draw(formula: Formula) -> Drawing | None:
    """None for what is not LaTeX that the library knows. Its source is then shown."""
    from xml.etree import ElementTree

    from ziamath.config import config
    from ziamath.zmath import Latex

    if len(formula.latex) > LONGEST:
        return None
    config.svg2 = False  # Qt draws no symbols.
    try:
        tree = Latex(formula.latex, size=_EM, color=_INK, inline=not formula.is_display).svgxml()
    except Exception:  # Its parser fails with whatever comes: assertions, bad indexes, and errors of its own.
        return None
    _, top, width, height = map(float, tree.attrib["viewBox"].split())
    if not (0 < width < _WIDEST and 0 < height < _TALLEST):
        return None
    for element in tree.iter():  # Boxes and rules are black, whatever the colour.
        element.attrib.update({key: _INK for key in ("fill", "stroke") if element.get(key) == "black"})
    return Drawing(ElementTree.tostring(tree, "unicode"), width, -top, height + top)


class Typesetter(QObject):
    finished = Signal(object)
    """A formula for which `drawing` now has the answer."""
    _drawn = Signal(object, object)

    def __init__(self) -> None:
        super().__init__()
        self._drawings: dict[Formula, Drawing | None] = {}
        self._waiting: set[Formula] = set()
        self._queue: SimpleQueue[Formula] = SimpleQueue()
        self._drawn.connect(self._keep, Qt.ConnectionType.QueuedConnection)
        threading.Thread(target=self._work, name="typeset", daemon=True).start()

    def drawing(self, formula: Formula) -> Drawing | None:
        """None until it is ready, and for good if it can't be drawn."""
        if formula not in self._drawings and formula not in self._waiting:
            self._waiting.add(formula)
            self._queue.put(formula)
        return self._drawings.get(formula)

    def is_waiting(self, formula: Formula) -> bool:
        return formula in self._waiting

    def _work(self) -> None:
        while True:
            formula = self._queue.get()
            self._drawn.emit(formula, draw(formula))

    def _keep(self, formula: Formula, drawing: Drawing | None) -> None:
        if len(self._drawings) >= _KEPT:
            del self._drawings[next(iter(self._drawings))]
        self._drawings[formula] = drawing
        self._waiting.discard(formula)
        self.finished.emit(formula)


@cache
def typesetter() -> Typesetter:
    return Typesetter()

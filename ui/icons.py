"""Phosphor icons, from the font that QtAwesome ships.

QtAwesome itself isn't imported: that takes half as long as opening a bare window.
"""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPainter, QPixmap

# The two sizes in use, and each at 200%.
_PIXELS = (16, 18, 32, 36)


@cache
def icon(name: str, colour: str) -> QIcon:
    family, glyphs = _font()
    made, font = QIcon(), QFont(family)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    for size in _PIXELS:
        picture = QPixmap(size, size)
        picture.fill(Qt.GlobalColor.transparent)
        font.setPixelSize(size)
        with QPainter(picture) as painter:
            painter.setFont(font)
            painter.setPen(QColor(colour))
            painter.drawText(picture.rect(), Qt.AlignmentFlag.AlignCenter, chr(int(glyphs[name], 16)))
        made.addPixmap(picture)
    return made


@cache
def _font() -> tuple[str, dict[str, str]]:
    package = find_spec("qtawesome")
    assert package
    assert package.origin
    folder = Path(package.origin).parent / "fonts"
    number = QFontDatabase.addApplicationFont(str(next(folder.glob("phosphor*.ttf"))))
    return QFontDatabase.applicationFontFamilies(number)[0], json.loads(
        next(folder.glob("phosphor*.json")).read_bytes()
    )

"""Read-only text that is as tall as its content."""

import math

from PySide6.QtCore import QByteArray, QSize, Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QResizeEvent, QTextOption, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QTextBrowser

from ui import markdown
from ui.theme import theme

_SAFE_SCHEMES = ("http", "https", "mailto")


class Prose(QTextBrowser):
    id_opened = Signal(str)

    def __init__(self, text: str = "", *, is_markdown: bool, language: str | None = None) -> None:
        """With a `language`, the text is code."""
        super().__init__()
        self._is_markdown, self._language = is_markdown, language
        self._natural_width = 0
        self.setOpenLinks(False)
        self.setUndoRedoEnabled(False)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.document().setDocumentMargin(0)
        self.anchorClicked.connect(self._follow)
        theme().changed.connect(self._render)
        self.set_text(text)

    def set_text(self, text: str) -> None:
        self.source_text = text
        self._render()

    def loadResource(self, _kind: int, _name: QUrl | str) -> QByteArray:
        return QByteArray()  # Nothing in a message may read a file or reach the network.

    def sizeHint(self) -> QSize:
        return QSize(self._natural_width, self.minimumHeight())

    def minimumSizeHint(self) -> QSize:
        return QSize(1, self.minimumHeight())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _render(self) -> None:
        text, style = self.source_text, theme().colours["code_style"]
        if self._is_markdown or self._language:
            self.document().setDefaultStyleSheet(theme().document_css())
            html = markdown.code_html(text, self._language, style) if self._language else markdown.render(text, style)
            self.setHtml(html)
            self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if "<a " in html else Qt.FocusPolicy.ClickFocus)
        else:
            self.setPlainText(self.source_text)
            lines = self.source_text[:2000].split("\n")
            self._natural_width = max(self.fontMetrics().horizontalAdvance(line) for line in lines) + 6
        self._fit()

    def _fit(self) -> None:
        self.setFixedHeight(math.ceil(self.document().size().height()))

    def _follow(self, url: QUrl) -> None:
        if url.scheme() == markdown.OPEN_SCHEME:
            self.id_opened.emit(url.path())
        elif url.scheme() in _SAFE_SCHEMES:
            QDesktopServices.openUrl(url)

"""Light and dark colours, following the system unless the user has chosen."""

from functools import cache
from string import Template

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from companion import resources
from ui.icons import icon

_POINT_SIZE = 11
_SIZES = {"small": 0.82, "heading": 1.18, "title": 1.8}
_PALETTE = {
    QPalette.ColorRole.Window: "page",
    QPalette.ColorRole.Base: "card",
    QPalette.ColorRole.Button: "card",
    QPalette.ColorRole.WindowText: "text",
    QPalette.ColorRole.Text: "text",
    QPalette.ColorRole.ButtonText: "text",
    QPalette.ColorRole.PlaceholderText: "muted",
    QPalette.ColorRole.Highlight: "accent",
    QPalette.ColorRole.HighlightedText: "on_accent",
    QPalette.ColorRole.Link: "accent",
}


class Theme(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._choice, self._percent = "system", 100
        self._applied: object = None
        self.colours: dict[str, str] = {}
        QApplication.setStyle("Fusion")
        self._font = QApplication.font()
        self._font.setFamilies(["Inter", "Segoe UI", self._font.family()])
        self._font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
        self._points = max(self._font.pointSize(), _POINT_SIZE)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)
        self._apply()

    def choose(self, choice: str, text_size: int = 100) -> None:
        self._choice, self._percent = choice, text_size
        self._apply()

    def scaled(self, pixels: int) -> int:
        """A length that has to grow with the text."""
        return pixels * max(self._percent, 100) // 100

    def document_css(self) -> str:
        monospace = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        return Template(resources.text("themes/document.css")).substitute(self.colours, monospace=f"'{monospace}'")

    def icon(self, name: str, colour: str = "muted") -> QIcon:
        return icon(name, self.colours[colour])

    def _apply(self) -> None:
        system = "dark" if QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else "light"
        colours = resources.table(f"themes/{system if self._choice == 'system' else self._choice}")
        application = QApplication.instance()
        if (colours, self._percent) == self._applied or not isinstance(application, QApplication):
            return
        self.colours, self._applied, points = colours, (colours, self._percent), self._points * self._percent / 100
        self._font.setPointSizeF(points)
        application.setFont(self._font)
        sizes = {name: f"{points * share:.1f}pt" for name, share in _SIZES.items()}
        palette = QPalette(QColor(colours["card"]), QColor(colours["page"]))
        for role, name in _PALETTE.items():
            palette.setColor(role, QColor(colours[name]))
        application.setPalette(palette)
        icons = (resources.ROOT / "icons").as_posix()
        application.setStyleSheet(
            Template(resources.text("themes/window.qss")).substitute(colours | sizes, icons=icons)
        )
        self.changed.emit()


@cache
def theme() -> Theme:
    """There is one, as there is one QApplication that it styles."""
    return Theme()


def app_icon() -> QIcon:
    return QIcon(str(resources.ROOT / "icons" / "companion.svg"))

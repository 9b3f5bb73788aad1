"""Light and dark colours, following the system unless the user has chosen."""

from functools import cache
from string import Template

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from companion import resources

_POINT_SIZE = 11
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
        self._choice = "system"
        self.colours: dict[str, str] = {}
        self._icons: dict[tuple[str, str], QIcon] = {}
        QApplication.setStyle("Fusion")
        font = QApplication.font()
        font.setFamilies(["Inter", "Segoe UI", font.family()])
        font.setPointSize(max(font.pointSize(), _POINT_SIZE))
        font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
        QApplication.setFont(font)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)
        self._apply()

    def choose(self, choice: str) -> None:
        self._choice = choice
        self._apply()

    def document_css(self) -> str:
        monospace = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        return Template(resources.text("themes/document.css")).substitute(self.colours, monospace=f"'{monospace}'")

    def icon(self, name: str, colour: str = "muted") -> QIcon:
        """A Phosphor icon."""
        import qtawesome

        key = name, self.colours[colour]
        if key not in self._icons:
            self._icons[key] = qtawesome.icon(f"ph.{name}", color=key[1], color_disabled=self.colours["muted"])
        return self._icons[key]

    def _apply(self) -> None:
        system = "dark" if QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else "light"
        colours = resources.table(f"themes/{system if self._choice == 'system' else self._choice}")
        application = QApplication.instance()
        if colours == self.colours or not isinstance(application, QApplication):
            return
        self.colours = colours
        palette = QPalette(QColor(colours["card"]), QColor(colours["page"]))
        for role, name in _PALETTE.items():
            palette.setColor(role, QColor(colours[name]))
        application.setPalette(palette)
        icons = (resources.ROOT / "icons").as_posix()
        application.setStyleSheet(Template(resources.text("themes/window.qss")).substitute(colours, icons=icons))
        self.changed.emit()


@cache
def theme() -> Theme:
    """There is one, as there is one QApplication that it styles."""
    return Theme()


def app_icon() -> QIcon:
    return QIcon(str(resources.ROOT / "icons" / "companion.svg"))

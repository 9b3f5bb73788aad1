"""The tabs under Settings."""

from ui.bridge import Bridge
from ui.settings.safety import SafetyPage
from ui.settings.transfer import TransferPage
from ui.widgets.tabbed import Tabbed


class SettingsView(Tabbed):
    def __init__(self, bridge: Bridge, space: str) -> None:
        self.safety, self.transfer = SafetyPage(bridge, space), TransferPage(bridge, space)
        super().__init__("Settings", {"Safety": self.safety, "Import and export": self.transfer})

"""Desktop notifications for follow-ups whose time has come."""

import sys
from contextlib import suppress
from html import escape
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from companion.events import Event, RemindersDue
from companion.values import FollowUp
from ui.bridge import Bridge

if TYPE_CHECKING:
    from companion import Companion

_TITLE = "Reminder"
_BUS_SECONDS = 3
# After a long absence, the rest wait under Open threads.
_MOST_AT_ONCE = 3


class Reminders(QObject):
    due = Signal(str, str)
    """For the window to show too, since a desktop may have no notifications, or have them turned off."""
    untold = Signal(str)
    """No notification service took it, so the tray may."""

    def __init__(self, bridge: Bridge, parent: QObject) -> None:
        super().__init__(parent)
        self._bridge = bridge
        bridge.announced.connect(self._noticed)

    def _noticed(self, event: Event) -> None:
        if isinstance(event, RemindersDue):
            self._bridge.run(self, _take, self._show, slow=True)

    def _show(self, taken: tuple[list[FollowUp], bool]) -> None:
        due, told = taken
        if not due:
            return
        more = f"\nand {len(due) - _MOST_AT_ONCE} more" if len(due) > _MOST_AT_ONCE else ""
        self.due.emit(text := "\n".join(each.text for each in due[:_MOST_AT_ONCE]) + more, due[0].id)
        if not told:
            self.untold.emit(text)


def _take(app: "Companion") -> tuple[list[FollowUp], bool]:
    due = app.follow_ups.take_due()
    return due, sys.platform == "linux" and all(_notify(each.text) for each in due[:_MOST_AT_ONCE])


def _notify(text: str) -> bool:
    """Through the desktop's notification service, which needs no tray. Its body may be read as markup."""
    from jeepney import DBusAddress, MessageType, new_method_call
    from jeepney.io.blocking import open_dbus_connection

    name = "org.freedesktop.Notifications"
    service = DBusAddress("/org/freedesktop/Notifications", name, name)
    call = new_method_call(
        service, "Notify", "susssasa{sv}i", ("Companion", 0, "", _TITLE, escape(text, quote=False), [], {}, -1)
    )
    with suppress(KeyError, OSError, ValueError, RuntimeError), open_dbus_connection() as bus:
        return bool(bus.send_and_get_reply(call, timeout=_BUS_SECONDS).header.message_type == MessageType.method_return)
    return False

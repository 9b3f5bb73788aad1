"""When background work may start. A command that the user gives, such as `work`, isn't asked."""

from dataclasses import dataclass
from datetime import timedelta

import psutil

from companion.llm.priority import Priority
from companion.runtime import Runtime
from companion.store import sessions
from companion.store.tables import JobRow

# Work that would evict the chat from the server's cache waits for a pause this long, and bulk work for a longer one.
_LULL, _AWAY = timedelta(minutes=2), timedelta(minutes=5)
# Of all cores, as a percentage, since the last look.
_MACHINE_IS_BUSY = 60


@dataclass
class Policy:
    rt: Runtime
    typed_epoch: float = 0
    """When the user last typed in this process."""

    def admits(self, job: JobRow, *, evicts: bool, after_own_work: bool) -> bool:
        """`after_own_work`: a job has just run, so the machine's load says nothing about other programs."""
        settings = self.rt.settings.current()
        if settings.paused:
            return False
        if job.priority < Priority.BULK:
            return not evicts or self._quiet_for() >= _LULL
        if self._quiet_for() < _AWAY or (settings.pause_on_battery and on_battery()):
            return False
        return after_own_work or psutil.cpu_percent() < _MACHINE_IS_BUSY

    def _quiet_for(self) -> timedelta:
        """Closing a session says that the user is done with it."""
        with self.rt.db.read() as tx:
            spoke = sessions.last_spoken_in_open(tx)
        return timedelta(seconds=self.rt.clock().timestamp() - max(spoke, self.typed_epoch))


def on_battery() -> bool:
    battery = psutil.sensors_battery() if hasattr(psutil, "sensors_battery") else None
    return battery is not None and battery.power_plugged is False

"""`Recovery`, the way in when `Companion` can't open the database."""

from pathlib import Path

from companion.app import Companion
from companion.backup import making, restoring
from companion.cancel import Cancel
from companion.clock import Clock, wall_clock
from companion.home import Home
from companion.settings import SettingsFile
from companion.store import keys, sharing
from companion.values import Backup, Restored


class Recovery:
    def __init__(
        self, home: str | Path | None = None, *, passphrase: str | None = None, clock: Clock = wall_clock
    ) -> None:
        self._home, self._passphrase, self._clock = Home.open(home), passphrase, clock

    def list(self) -> list[Backup]:
        """Newest first. Nothing is opened."""
        return making.on_offer(self._home, SettingsFile(self._home).current())

    def restore(self, backup: str | Path | None = None, *, cancel: Cancel | None = None) -> Restored:
        """By default the latest backup that is sound. The damaged file is kept."""
        home, cancel = self._home, cancel or Cancel()
        with sharing.door(home):
            sharing.require_alone(home)
            secret = keys.unlock(home, self._passphrase)
            chosen = (
                Path(backup) if backup else restoring.latest_sound(home, SettingsFile(home).current(), secret, cancel)
            )
            source = restoring.source(home, chosen, secret, self._passphrase)
            damaged = restoring.restore(home, secret, source, self._clock(), cancel, keep=True)
        Companion(home.root, passphrase=source.after.passphrase, clock=self._clock).close()
        return Restored(str(chosen), damaged)

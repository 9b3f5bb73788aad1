from pathlib import Path

from companion.backup import making, operations, register
from companion.cancel import Cancel
from companion.facade.jobs import Jobs
from companion.runtime import Runtime
from companion.values import Backup, Report, Restored


class Backups:
    def __init__(self, rt: Runtime, jobs: Jobs) -> None:
        self._rt = rt
        self._jobs = jobs

    def folder(self) -> Path:
        return operations.folder(self._rt)

    def make(self, cancel: Cancel | None = None) -> Backup:
        return operations.back_up(self._rt, cancel or Cancel())

    def restore(
        self,
        backup: str | Path | None = None,
        *,
        passphrase: str | None = None,
        report: Report = lambda _: None,
        cancel: Cancel | None = None,
    ) -> Restored:
        """By default the latest that is sound. `passphrase` is for a backup that has another than the database."""
        with self._jobs.suspended():
            return operations.restore(
                self._rt, Path(backup) if backup else None, passphrase, report, cancel or Cancel()
            )

    def out_of_reach(self) -> tuple[str, ...]:
        """Folders with backups that can't be changed now. Forgetting and encrypting reach them once they are back."""
        return tuple(register.out_of_reach(self._rt.home, self._rt.settings.current()).values())

    def give_up(self, folder: str | Path) -> None:
        """Stop waiting for one of those folders, which is gone for good."""
        register.give_up(self._rt.home, self._rt.settings.current(), str(folder))

    def list(self) -> list[Backup]:
        """Newest first."""
        return making.on_offer(self._rt.home, self._rt.settings.current())

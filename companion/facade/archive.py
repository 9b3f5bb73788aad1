from pathlib import Path

from companion.archive.importer import import_file
from companion.cancel import Cancel
from companion.index.upkeep import Report
from companion.runtime import Runtime
from companion.store.spaces import DEFAULT
from companion.values import Imported


class Archive:
    def __init__(self, rt: Runtime) -> None:
        self._rt = rt

    def import_file(
        self, path: str | Path, *, space: str = DEFAULT, report: Report = lambda _: None, cancel: Cancel | None = None
    ) -> Imported:
        """Indexed before it returns. Distilling is left to jobs."""
        return import_file(self._rt, self._rt.space(space), Path(path), report, cancel or Cancel())

"""A job's steps. Each result is saved with the job as it comes, so that an interrupted job goes on where it was."""

from collections.abc import Callable
from functools import partial
from typing import Any

from companion.jobs import queue
from companion.runtime import Runtime
from companion.store.tables import JobRow

Json = dict[str, Any]


class Steps:
    def __init__(self, rt: Runtime, job: JobRow) -> None:
        self._rt = rt
        self._job = job
        self._saved: dict[str, Json] = dict(job.progress)

    def once(self, key: str, step: Callable[[], Json]) -> Json:
        if key not in self._saved:
            self._saved[key] = step()
            with self._rt.db.write() as tx:
                queue.save_progress(tx, self._job, list(self._saved.items()))
        return self._saved[key]

    def asking_once(self, section: str, ask: Callable[[str, Json], Json]) -> Callable[[str, Json], Json]:
        return lambda instruction, shape: self.once(
            f"{section} {instruction} {shape}", partial(ask, instruction, shape)
        )

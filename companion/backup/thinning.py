"""Which backups are kept as they grow old."""

from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path

from companion.store import files
from companion.values import Backup

# The newest backup of each of the latest so many days, weeks and months that have one.
_KEPT: tuple[tuple[int, Callable[[datetime], object]], ...] = (
    (7, datetime.date),
    (5, lambda made: made.isocalendar()[:2]),
    (12, lambda made: (made.year, made.month)),
)
# And the latest few, however close together, so that restoring can be undone.
_LATEST = 3


def thin(backups: Sequence[Backup], spare: Backup) -> None:
    """`backups` are newest first. The one just made is spared, whatever a wrong clock called the others."""
    kept = {spare.path, *(each.path for each in backups[:_LATEST])}
    for count, period in _KEPT:
        newest = {period(each.made): each.path for each in reversed(backups)}
        kept.update(list(newest.values())[-count:])
    for each in backups:
        if each.path not in kept:
            files.remove(Path(each.path))

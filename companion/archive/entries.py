"""What a reader makes of a file, whatever its format."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Entry:
    session: str
    role: str
    text: str
    at: datetime | None
    speaker: str | None
    source_id: str | None
    identity: str = ""
    """What it is known by in a later export. Empty if there is only its content to go by."""
    title: str | None = None
    repeat: int = 1
    """Among those with the same identity."""


@dataclass(frozen=True)
class Skipped:
    reason: str
    place: int
    unit: str = "line"
    """What `place` counts."""
    count: int = 1

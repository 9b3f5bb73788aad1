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


@dataclass(frozen=True)
class Skipped:
    reason: str
    line: int

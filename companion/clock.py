"""The wall clock, passed in wherever time matters. Times are always local and carry their offset."""

from collections.abc import Callable
from datetime import datetime
from zoneinfo import ZoneInfo

Clock = Callable[[], datetime]


def wall_clock() -> datetime:
    return datetime.now().astimezone()


def stamp(moment: datetime) -> str:
    return moment.isoformat(timespec="seconds")


def zoned(moment: datetime) -> datetime:
    """In this machine's named zone, which knows when the clocks change. A moment from elsewhere keeps its offset."""
    from tzlocal import get_localzone  # Late: most commands need no zone.

    if isinstance(moment.tzinfo, ZoneInfo):
        return moment
    try:
        local = moment.astimezone(get_localzone())
    except (LookupError, ValueError, OSError):  # TZ may hold a rule in place of a name.
        return moment
    return local if local.utcoffset() == moment.utcoffset() else moment

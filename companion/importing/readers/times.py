"""Times as exports write them. Without an offset they are local."""

import re
from contextlib import suppress
from datetime import UTC, datetime

# As seconds this is the year 5138, and as milliseconds 1973.
_MILLISECONDS_FROM = 1e11
YEARS = range(1971, 2200)


def moment(value: object) -> datetime | None:
    """From ISO 8601, epoch seconds or milliseconds."""
    with suppress(ValueError, OverflowError, OSError):
        if re.fullmatch(r"\d{9,14}(\.\d*)?", written := str(value).strip()):
            seconds = float(written) / (1000 if float(written) >= _MILLISECONDS_FROM else 1)
            found = datetime.fromtimestamp(seconds, UTC).astimezone()
        else:
            found = datetime.fromisoformat(written.upper())
        if found.year in YEARS:
            return found if found.tzinfo else found.astimezone()
    return None


def local(value: object) -> datetime | None:
    """For a product that writes UTC wherever its user is."""
    return (found := moment(value if isinstance(value, str | int | float) else "")) and found.astimezone()

"""Plain JSON Lines: one message a line, with `session`, `role` and `text`, and optionally `at`, `speaker` and `id`."""

import io
import json
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from companion.archive.entries import Entry, Skipped
from companion.errors import InvalidInput
from companion.text.quoting import storable

LONGEST_LINE = 2_000_000
LONGEST_NAME = 500

_ROLES = {"user": "user", "human": "user", "assistant": "assistant", "ai": "assistant", "model": "assistant"}
# As seconds this is the year 5138, and as milliseconds 1973.
_MILLISECONDS_FROM = 1e11
_YEARS = range(1971, 2200)


class _Unusable(Exception):
    pass


def read(path: Path) -> Iterator[Entry | Skipped]:
    try:
        with path.open("rb") as raw:
            lines = io.TextIOWrapper(raw, json.detect_encoding(raw.peek(4)[:4]))
            for number, line in enumerate(iter(lambda: lines.readline(LONGEST_LINE + 1), ""), 1):
                if len(line) > LONGEST_LINE:
                    raise InvalidInput(
                        f"Line {number} of {path} has more than {LONGEST_LINE:,} characters. "
                        "JSON Lines has one message a line. Nothing was imported."
                    )
                # An array with an object on each line reads the same once its brackets and commas are gone.
                if line := line.strip("\ufeff\x1a \t\r\n").removeprefix("[").removesuffix("]").removesuffix(","):
                    try:
                        yield _entry(line)
                    except _Unusable as reason:
                        yield Skipped(str(reason), number)
    except UnicodeError:
        raise InvalidInput(f"{path} is not UTF-8 or UTF-16 text. Save it as UTF-8. Nothing was imported.") from None
    except OSError as error:
        raise InvalidInput(f"Can't read {path}: {error.strerror}. Give the path of a JSON Lines file.") from error


def _entry(line: str) -> Entry:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        raise _Unusable("not valid JSON") from None
    if not isinstance(record, dict):
        raise _Unusable("not a JSON object")
    session, role, text = _name(record, "session"), _name(record, "role"), record.get("text")
    if session is None or role is None:
        raise _Unusable("no session" if session is None else "no role")
    if not isinstance(text, str) or not text.strip():
        raise _Unusable("no text")
    if role.lower() not in _ROLES:
        raise _Unusable("the role is neither user nor assistant")
    speaker, source_id = _name(record, "speaker"), _name(record, "id")
    return Entry(session, _ROLES[role.lower()], storable(text), _time(record.get("at")), speaker, source_id)


def _name(record: dict[str, Any], key: str) -> str | None:
    value = record.get(key)
    if isinstance(value, dict | list) or len(str(value)) > LONGEST_NAME:
        raise _Unusable(f"{key} is not a number or a text of up to {LONGEST_NAME} characters")
    return None if value is None else storable(str(value)).strip() or None


def _time(value: Any) -> datetime | None:
    if value is None or value == "":
        return None
    try:
        if re.fullmatch(r"\d{9,14}(\.\d*)?", written := str(value).strip()):
            seconds = float(written) / (1000 if float(written) >= _MILLISECONDS_FROM else 1)
            moment = datetime.fromtimestamp(seconds, UTC).astimezone()
        else:
            moment = datetime.fromisoformat(written.upper())
        if moment.year in _YEARS:
            return moment if moment.tzinfo else moment.astimezone()
    except (ValueError, OverflowError, OSError):
        pass
    raise _Unusable("at is not a time from 1971 to 2199 in ISO 8601, epoch seconds or milliseconds")

"""Plain JSON Lines: one message a line, with `session`, `role` and `text`, and optionally `at`, `speaker` and `id`."""

import json
from collections.abc import Iterator
from datetime import datetime
from typing import IO, Any

from companion.importing import json_stream
from companion.importing.entries import Entry, Skipped
from companion.importing.readers import times
from companion.importing.readers.chats import ROLES
from companion.text.quoting import storable

LONGEST_NAME = 500


class _Unusable(Exception):
    pass


def read(file: IO[str], label: str) -> Iterator[Entry | Skipped]:
    for number, line in json_stream.lines(file, label):
        if line := bare(line):
            try:
                yield _entry(_parsed(line))
            except _Unusable as reason:
                yield Skipped(str(reason), number)


def read_array(file: IO[str], label: str) -> Iterator[Entry | Skipped]:
    """The same messages, laid out over several lines each."""
    for number, item in enumerate(json_stream.items(file, label, "Message"), 1):
        try:
            yield _entry(item)
        except _Unusable as reason:
            yield Skipped(str(reason), number, "message")


def bare(line: str) -> str:
    """An array with an object on each line reads the same once its brackets and commas are gone."""
    return line.removeprefix("[").removesuffix("]").removesuffix(",")


def _parsed(line: str) -> object:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        raise _Unusable("not valid JSON") from None


def _entry(record: object) -> Entry:
    if not isinstance(record, dict):
        raise _Unusable("not a JSON object")
    session, role, text = _name(record, "session"), _name(record, "role"), record.get("text")
    if session is None or role is None:
        raise _Unusable("no session" if session is None else "no role")
    if not isinstance(text, str) or not text.strip():
        raise _Unusable("no text")
    if role.lower() not in ROLES:
        raise _Unusable("the role is neither user nor assistant")
    speaker, source_id = _name(record, "speaker"), _name(record, "id")
    return Entry(session, ROLES[role.lower()], storable(text), _time(record.get("at")), speaker, source_id)


def _name(record: dict[str, Any], key: str) -> str | None:
    value = record.get(key)
    if isinstance(value, dict | list) or len(str(value)) > LONGEST_NAME:
        raise _Unusable(f"{key} is not a number or a text of up to {LONGEST_NAME} characters")
    return None if value is None else storable(str(value)).strip() or None


def _time(value: Any) -> datetime | None:
    if value is None or value == "":
        return None
    if moment := times.moment(value):
        return moment
    raise _Unusable("at is not a time from 1971 to 2199 in ISO 8601, epoch seconds or milliseconds")

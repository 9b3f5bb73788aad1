"""SillyTavern's chat files: a header, then a message a line.

Messages have no IDs, so a chat is known by its first one. A branch file repeats its parent from the start, and
adds only what differs.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from typing import IO

from companion.archive import documents
from companion.archive.entries import Entry, Skipped
from companion.archive.readers import chats, times
from companion.archive.readers.chats import Chat, Json, Said, name, text

_HUMANISED = re.compile(r"(\d{4})-(\d\d?)-(\d\d?) ?@(\d\d?)h ?(\d\d?)m ?(\d\d?)s")
_SPOKEN = re.compile(r"([A-Za-z]{3})[a-z]* (\d\d?), (\d{4}) (\d\d?):(\d\d) ?([AaPp])[Mm]")
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()


def read(file: IO[str], label: str) -> Iterator[Entry | Skipped]:
    said: list[Said | str] = []
    began = None
    for number, line in documents.lines(file, label, documents.LONGEST_CHAT):
        if (record := documents.parsed(line)) is None:
            yield Skipped("not a JSON object", number)
        elif "mes" in record:
            said.append(chats.HIDDEN if record.get("is_system") in (True, "true") else _said(record))
        else:
            began = began or _time(record.get("create_date"))
    spoken = [each for each in said if isinstance(each, Said)]
    if len({each.speaker for each in spoken if each.role == "user"}) == 1:  # Their persona's name adds nothing.
        said = [replace(s, speaker="") if isinstance(s, Said) and s.role == "user" else s for s in said]
    yield from chats.entries("sillytavern", Chat("", "", None if spoken and spoken[0].at else began, said), 1)


def _said(record: Json) -> Said:
    role = "user" if record.get("is_user") in (True, "true") else "assistant"
    return Said(role, text(record["mes"]), _time(record.get("send_date")), "", name(record.get("name")))


def _time(value: object) -> datetime | None:
    if found := _HUMANISED.match(text(value)):
        value = "{}-{:0>2}-{:0>2}T{:0>2}:{:0>2}:{:0>2}".format(*found.groups())
    elif (found := _SPOKEN.fullmatch(" ".join(text(value).split()))) and found[1].lower() in _MONTHS:
        hour = int(found[4]) % 12 + 12 * (found[6].lower() == "p")
        value = f"{found[3]}-{_MONTHS.index(found[1].lower()) + 1:02}-{found[2]:0>2}T{hour:02}:{found[5]}"
    return times.local(value)

"""SillyTavern's chat files: a header, then a message a line.

Messages have no IDs, so a chat is known by its first one. A branch file repeats its parent from the start, and
adds only what differs.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from typing import IO

from companion.importing import json_stream
from companion.importing.entries import Attachment, Entry, Skipped
from companion.importing.readers import chats, times
from companion.importing.readers.chats import Chat, Json, Said, name, text

_HUMANISED = re.compile(r"(\d{4})-(\d\d?)-(\d\d?) ?@(\d\d?)h ?(\d\d?)m ?(\d\d?)s")
_SPOKEN = re.compile(r"([A-Za-z]{3})[a-z]* (\d\d?), (\d{4}) (\d\d?):(\d\d) ?([AaPp])[Mm]")
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()


def read(file: IO[str], label: str) -> Iterator[Entry | Skipped]:
    said: list[Said | str] = []
    began = None
    for number, line in json_stream.lines(file, label, json_stream.LONGEST_CHAT):
        if (record := json_stream.parsed(line)) is None:
            yield Skipped("not a JSON object", number)
        elif "mes" in record:
            said.append(chats.NOT_SPOKEN if _is_notice(record) else _said(record))
        else:
            began = began or _time(record.get("create_date"))
    spoken = [each for each in said if isinstance(each, Said)]
    if len({each.speaker for each in spoken if each.role == "user"}) == 1:  # Their persona's name adds nothing.
        said = [replace(s, speaker="") if isinstance(s, Said) and s.role == "user" else s for s in said]
    yield from chats.entries("sillytavern", Chat("", "", None if spoken and spoken[0].at else began, said), 1)


def _is_hidden(line: Json) -> bool:
    return line.get("is_system") in (True, "true")


def _is_notice(line: Json) -> bool:
    """The program's own. `/hide` sets the same flag on real dialogue."""
    extra = chats.record(line.get("extra"))
    is_marked = extra.get("type") not in (None, "narrator") or extra.get("isSmallSys")
    return _is_hidden(line) and bool(is_marked or line.get("name") in ("System", "SillyTavern System"))


def _said(line: Json) -> Said:
    role, extra = "user" if line.get("is_user") in (True, "true") else "assistant", chats.record(line.get("extra"))
    listed = chats.records(extra.get("files") or [extra.get("file")])
    files = tuple(Attachment(name(each.get("name")) or "File", text(each.get("text"))) for each in listed)
    return Said(
        role, text(line["mes"]), _time(line.get("send_date")), "", name(line.get("name")), files, _is_hidden(line)
    )


def _time(value: object) -> datetime | None:
    if found := _HUMANISED.match(text(value)):
        value = "{}-{:0>2}-{:0>2}T{:0>2}:{:0>2}:{:0>2}".format(*found.groups())
    elif (found := _SPOKEN.fullmatch(" ".join(text(value).split()))) and found[1].lower() in _MONTHS:
        hour = int(found[4]) % 12 + (12 if found[6].lower() == "p" else 0)
        value = f"{found[3]}-{_MONTHS.index(found[1].lower()) + 1:02}-{found[2]:0>2}T{hour:02}:{found[5]}"
    return times.local(value)

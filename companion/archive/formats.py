"""Telling a file's format from its content, and reading it with the reader for that."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import IO

from companion.archive import documents
from companion.archive.entries import Entry, Skipped
from companion.archive.readers import chatgpt, chats, claude, jsonl, openwebui, sillytavern
from companion.archive.sources import Member

_LOOKED_AT = 1 << 20
_LINES_LOOKED_AT = 50


@dataclass(frozen=True)
class Format:
    origin: str
    label: str
    read: Callable[[IO[str], str], Iterator[Entry | Skipped]]


def _each_chat(
    product: str, read: Callable[[chats.Json], chats.Chat], file: IO[str], label: str
) -> Iterator[Entry | Skipped]:
    place = 0
    for item in documents.items(file, label):
        for chat in chats.records(chats.record(item).get("conversations")) or [item]:
            yield from chats.entries(product, read(chats.record(chat)), place := place + 1)


def _product(origin: str, label: str, read: Callable[[chats.Json], chats.Chat]) -> Format:
    return Format(origin, label, partial(_each_chat, origin, read))


JSONL = Format("jsonl", "JSON Lines", jsonl.read)
# The first of these keys in a file decides. Inside a text, a quote would have a backslash before it.
_BY_KEY = {
    "mapping|current_node": _product("chatgpt", "ChatGPT", chatgpt.read),
    "chat_messages": _product("claude", "Claude", claude.read),
    "history|currentId|childrenIds|chat": _product("openwebui", "Open WebUI", openwebui.read),
    "mes|chat_metadata|character_name": Format("sillytavern", "SillyTavern", sillytavern.read),
}
_KEYS = re.compile(r'(?<!\\)"(?:' + "|".join(f"({keys})" for keys in _BY_KEY) + r')"\s*:')
KNOWN = "an archive of its own, exports of ChatGPT, Claude, Open WebUI and SillyTavern, and JSON Lines"


def detect(member: Member) -> Format | None:
    with member.binary() as raw:
        start = raw.read(_LOOKED_AT).replace(b"\0", b"").decode(errors="ignore")  # Keys are ASCII in any encoding.
    firsts = (line for line in start.split("\n") if line.strip())
    for _, line in zip(range(_LINES_LOOKED_AT), firsts, strict=False):
        if {"role", "text"} <= set(documents.parsed(jsonl.bare(line.strip("\ufeff \t\r"))) or ()):
            return JSONL
    found = _KEYS.search(start)
    return list(_BY_KEY.values())[found.lastindex - 1] if found and found.lastindex else None

"""Open WebUI's export: each chat is a tree in `history`, and `currentId` ends the path that was kept."""

import re

from companion.importing.entries import Attachment
from companion.importing.readers import chats, times
from companion.importing.readers.chats import Chat, Json, Said, name, record, records, text

_WORKINGS = re.compile(
    r'<details\s+type="(?:reasoning|tool_calls|code_interpreter)".*?(?:</details>|\Z)|\A\s*<think>.*?(?:</think>|\Z)',
    re.DOTALL,
)


def read(outer: Json) -> Chat:
    chat = record(outer.get("chat")) or outer
    history, listed = record(chat.get("history")), records(chat.get("messages"))
    tree = {name(key): record(each) for key, each in record(history.get("messages")).items()}
    parents = {key: name(each.get("parentId")) for key, each in tree.items()}
    moments = {key: times.local(each.get("timestamp")) for key, each in tree.items()}
    kept = [tree[key] | {"id": key} for key in chats.path_to(history.get("currentId"), parents, moments)]
    if len(listed) > len(kept) and (not kept or kept[0].get("parentId")):  # The flat copy outlives a broken link.
        kept = listed
    return Chat(
        name(outer.get("id") or chat.get("id")),
        name(outer.get("title") or chat.get("title")),
        times.local(outer.get("created_at") or chat.get("timestamp")),
        [_said(each) for each in kept],
        {chats.OFF_PATH: max(0, len(tree) - len(kept))},
    )


def _said(message: Json) -> Said:
    files = tuple(
        Attachment(name(each.get("name")) or "File", text(record(record(each.get("file")).get("data")).get("content")))
        for each in records(message.get("files"))
    )
    at = times.local(message.get("timestamp"))
    return Said(text(message.get("role")), _words(message), at, name(message.get("id")), attachments=files)


def _words(message: Json) -> str:
    replies = (item for item in records(message.get("output")) if item.get("type") == "message")
    content = message.get("content")
    words = chats.joined(part.get("text") for item in replies for part in records(item.get("content")))
    words = words or text(content) or chats.joined(part.get("text") for part in records(content))
    return _WORKINGS.sub("", words) if message.get("role") == "assistant" else words

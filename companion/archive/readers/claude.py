"""Claude's `conversations.json`: `chat_messages` in order, which newer exports link into a tree."""

from companion.archive.readers import chats, times
from companion.archive.readers.chats import Chat, Json, Said, name, records, text


def read(chat: Json) -> Chat:
    kept = every = records(chat.get("chat_messages"))
    by_id = {name(each.get("uuid")): each for each in every}
    parents = {key: name(each.get("parent_message_uuid")) for key, each in by_id.items()}
    if any(parent and parent in by_id for parent in parents.values()):
        moments = {key: times.local(each.get("created_at")) for key, each in by_id.items()}
        kept = [by_id[key] for key in chats.path_to(chat.get("current_leaf_message_uuid"), parents, moments)]
    return Chat(
        name(chat.get("uuid")),
        name(chat.get("name")),
        times.local(chat.get("created_at")),
        [_said(each) for each in kept],
        {chats.OFF_PATH: len(every) - len(kept)},
    )


def _said(message: Json) -> Said:
    """The flat `text` may hold thinking too, so it counts only where there are no blocks."""
    blocks = records(message.get("content"))
    words = chats.joined(block.get("text") for block in blocks if block.get("type") == "text")
    return Said(
        chats.ROLES.get(text(message.get("sender")), ""),
        words if blocks else text(message.get("text")),
        times.local(message.get("created_at")),
        name(message.get("uuid")),
    )

"""Small exports in each product's shape."""

import json

DAY = 86_400
NOON = 1_750_075_200  # 16 June 2025, UTC


def chatgpt(*said, key="c1", title="Bees", **more):
    """Each of `said` is a role and a text, and perhaps what else the message has."""
    mapping, parent = {"root": {"message": None, "parent": None}}, "root"
    for number, (role, text, *extra) in enumerate(said):
        content = {"content_type": "text", "parts": [text]}
        message = {"author": {"role": role}, "create_time": NOON + number, "content": content, **(extra or [{}])[0]}
        mapping[f"{key}-{number}"] = {"message": message, "parent": parent}
        parent = f"{key}-{number}"
    return {"title": title, "mapping": mapping, "current_node": parent, "id": key, "create_time": NOON, **more}


def claude(*said):
    messages = [
        {
            "uuid": f"m{number}",
            "sender": sender,
            "created_at": f"2025-06-16T12:00:0{number}Z",
            "text": f"Let me think. {text}",
            "content": [{"type": "thinking", "thinking": "Let me think."}, {"type": "text", "text": text}],
        }
        for number, (sender, text) in enumerate(said)
    ]
    return {"uuid": "k1", "name": "Bees", "chat_messages": messages}


def openwebui(*said):
    messages = {
        f"w{n}": {
            "id": f"w{n}",
            "parentId": f"w{n - 1}" if n else None,
            "role": role,
            "content": text,
            "timestamp": NOON,
        }
        for n, (role, text) in enumerate(said)
    }
    return {"id": "o1", "title": "Bees", "chat": {"history": {"currentId": f"w{len(said) - 1}", "messages": messages}}}


def sillytavern(*said):
    lines = [{"user_name": "unused", "character_name": "unused", "chat_metadata": {}}]
    lines += [
        {"name": "Me" if mine else "Wren", "is_user": mine, "mes": text, "send_date": at} for mine, text, at in said
    ]
    return "".join(json.dumps(line) + "\n" for line in lines)


HIVES, REPLY = "I keep three hives of bees.", "How much honey do they give?"
EACH = {
    "ChatGPT": json.dumps([chatgpt(("user", HIVES), ("assistant", REPLY))], indent=1),
    "Claude": json.dumps([claude(("human", HIVES), ("assistant", REPLY))]),
    "Open WebUI": json.dumps([openwebui(("user", HIVES), ("assistant", REPLY))]),
    "SillyTavern": sillytavern((True, HIVES, NOON * 1000), (False, REPLY, NOON * 1000)),
}

"""Conversations as Markdown that runs and loads nothing when it is opened."""

import re
from collections.abc import Sequence

from companion.values import Message

_INLINE_CODE = re.compile(r"(`[^`\n]+`)")


def as_markdown(title: str, messages: Sequence[Message], companion: str) -> str:
    parts = [f"# {harmless_line(' '.join(title.split()))}"]
    for message in messages:
        who = " ".join((message.speaker or ("You" if message.role == "user" else companion)).split())
        parts += [f"## {harmless_line(who)} · {message.at:%Y-%m-%d %H:%M}", harmless(message.text)]
        if message.chips:
            parts.append(harmless_line(f"Sources: {'; '.join(' '.join(name.split()) for _, name in message.chips)}"))
    return "\n\n".join(parts) + "\n"


def harmless(text: str) -> str:
    """Outside code, HTML and images would run or load when the page is opened."""
    if "<" not in text and "![" not in text:
        return text
    from markdown_it import MarkdownIt  # Late: it is slow to import.

    lines = text.splitlines()
    blocks = (
        each.map
        for each in MarkdownIt(options_update={"html": False}).parse("\n".join(lines))
        if each.type in ("fence", "code_block")
    )
    in_code = {number for block in blocks if block for number in range(*block)}
    return "\n".join(line if number in in_code else harmless_line(line) for number, line in enumerate(lines))


def harmless_line(line: str) -> str:
    parts = _INLINE_CODE.split(line)
    return "".join(p if at % 2 else p.replace("<", "&lt;").replace("![", "!&#91;") for at, p in enumerate(parts))

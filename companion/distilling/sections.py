"""Cutting a transcript into sections that each fit the window, and joining the notes on them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import Any

from companion.llm.requests import MESSAGE_OVERHEAD
from companion.memory.artifacts import ArtifactBody
from companion.memory.schemas import Schema
from companion.store.tables import MessageRow
from companion.text import tokens

# However long the session, its artifact stays something that a person would read.
_LONGEST_SUMMARY_TOKENS = 1500
_MOST_ITEMS = 40


@dataclass(frozen=True)
class Said:
    """A message, or a part of one that is too long to read at once."""

    ref: str
    role: str
    text: str


def whole(messages: Sequence[MessageRow]) -> list[Said]:
    return [Said(message.ref, message.role, message.text) for message in messages if message.text]


def cut(messages: Sequence[MessageRow], room: int) -> list[list[Said]]:
    sections: list[list[Said]] = []
    left = 0
    for said in whole(messages):
        for part in tokens.split(said.text, room // 2):
            size = tokens.estimate(part) + MESSAGE_OVERHEAD
            if size > left:
                sections.append([])
                left = room
            sections[-1].append(Said(said.ref, said.role, part))
            left -= size
    return sections


def join(parts: Sequence[ArtifactBody], schema: Schema) -> ArtifactBody:
    """Joined by code, so nothing in an artifact is a summary of a summary."""
    joined: ArtifactBody = {"title": parts[0]["title"]}
    for field in schema.fields:
        values = [part[field.name] for part in parts if part[field.name]]
        if field.name == "summary":
            share = max(20, _LONGEST_SUMMARY_TOKENS // len(parts))
            joined[field.name] = " ".join(tokens.shorten(text, share) for text in dict.fromkeys(values))
        elif field.kind == "text":
            joined[field.name] = values[-1] if values else ""
        else:
            joined[field.name] = _fair_share(values)
    return joined


def _fair_share(lists: Sequence[list[Any]]) -> list[Any]:
    """Up to the limit, from every section alike, in the order of the conversation."""
    in_turn = [item for item in chain(*zip_longest(*lists)) if item is not None][:_MOST_ITEMS]
    return list({str(item): item for item in chain(*lists) if item in in_turn}.values())

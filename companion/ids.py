"""The short IDs that people and models read and type. Letter case never matters."""

import re
from collections.abc import Mapping
from typing import NewType

SessionId = NewType("SessionId", str)
MessageId = NewType("MessageId", str)
DigestId = NewType("DigestId", str)

# Eighteen digits always fit SQLite's integers.
_NUMBER = "([0-9]{1,18})"
_SESSION = re.compile(rf"S{_NUMBER}(?:\.{_NUMBER})?", re.IGNORECASE)
PATTERN = re.compile(
    r"(?<![A-Za-z0-9_])(?:S[0-9]{1,18}(?:\.[0-9]{1,18})?|D[0-9]{4}(?:-[0-9]{4}|-[0-9]{2}(?:-W[1-6])?)?)"
    r"(?![A-Za-z0-9_])",
    re.IGNORECASE,
)


def session_id(number: int) -> SessionId:
    return SessionId(f"S{number}")


def message_id(session: int, number: int) -> MessageId:
    return MessageId(f"S{session}.{number}")


def parse_session(text: str) -> tuple[int, int | None] | None:
    """The session's number, and the message's if there is one."""
    found = _SESSION.fullmatch(text.strip())
    return (int(found[1]), int(found[2]) if found[2] else None) if found else None


def number(letter: str, text: str) -> int | None:
    """The number in an ID such as C31, if it has this letter."""
    found = re.fullmatch(letter + _NUMBER, text.strip(), re.IGNORECASE)
    return int(found[1]) if found else None


def parse_note(text: str) -> tuple[int, int] | None:
    """The note's number, and its part's, which is 0 if none is named."""
    found = re.fullmatch(rf"N{_NUMBER}(?:\.{_NUMBER})?", text.strip(), re.IGNORECASE)
    return (int(found[1]), int(found[2] or 0)) if found else None


def mentioned(text: str) -> list[str]:
    return list(dict.fromkeys(found.upper() for found in PATTERN.findall(text)))


def renamed(text: str, aliases: Mapping[str, str]) -> str:
    """With the IDs that its sessions have had since a merge."""

    def rename(found: re.Match[str]) -> str:
        session, dot, number = found[0].partition(".")
        return aliases.get(session.upper(), session) + dot + number

    return PATTERN.sub(rename, text) if aliases else text

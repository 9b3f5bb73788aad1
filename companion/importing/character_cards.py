"""Character cards, as JSON or inside a PNG, read as a persona's name and parts."""

import base64
import re
import struct
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from companion.chat.personas import LONGEST_PART
from companion.errors import InvalidInput
from companion.importing import json_stream
from companion.importing.readers.chats import record, text
from companion.text.decoding import decode

LARGEST = 50_000_000
_PNG = b"\x89PNG\r\n\x1a\n"
_CHARACTER, _USER = re.compile(r"{{char}}|<bot>|<char>", re.I), re.compile(r"{{user}}|<user>", re.I)
_MARKERS = re.compile(r"<start>|{{original}}|{{//.*?}}", re.I)


def read(path: Path) -> tuple[str, dict[str, str]]:
    """A part that is too long is cut. Greetings and lore books are left out."""
    found = json_stream.parsed(_json(path)) or {}
    card = record(found.get("data")) or found
    name = " ".join(unicodedata.normalize("NFC", text(card.get("name"))[:200]).split())
    if not name or not any(
        text(card.get(key)).strip() for key in ("description", "personality", "scenario", "first_mes")
    ):
        raise InvalidInput(f"{path} is not a character card with a name and a description. Export the card again.")

    def said(*keys: str) -> str:
        joined = _MARKERS.sub("", "\n".join(text(card.get(key))[: 2 * LONGEST_PART] for key in keys))
        return _USER.sub("the user", _CHARACTER.sub(lambda _: name, joined)).strip()

    voice = f"\nThis is how you talk:\n{example}" if (example := said("mes_example") or said("first_mes")) else ""
    parts = {
        "identity": f"You are {name}.\n{said('description', 'scenario')}",
        "manner": said("personality") + voice,
        "habits": said("system_prompt", "post_history_instructions"),
    }
    plain = " ".join(re.findall(r"\w+", name))[:36].strip() or "Character"
    return plain, {key: part.replace("$name", "$$name").strip()[:LONGEST_PART] for key, part in parts.items()}


def _json(path: Path) -> str:
    try:
        if not path.is_file() or path.stat().st_size > LARGEST:
            raise InvalidInput(f"{path} is not a file of up to {LARGEST // 10**6} MB. Give a card's JSON or PNG.")
        if (content := path.read_bytes()).startswith(_PNG):
            chunks = dict(_texts(content))
            if not (packed := chunks.get(b"ccv3") or chunks.get(b"chara")):
                raise InvalidInput(f"{path} is a picture with no card in it. Use the file as it was first exported.")
            content = base64.b64decode(packed + b"==")
        return decode(content).strip("\ufeff\x1a")
    except OSError as error:
        raise InvalidInput(f"Can't read {path}: {error.strerror}.") from error
    except ValueError:
        raise InvalidInput(f"{path} is not a character card in JSON or PNG, or it is damaged.") from None


def _texts(png: bytes) -> Iterator[tuple[bytes, bytes]]:
    at = len(_PNG)
    while at + 8 <= len(png):
        size, kind = struct.unpack_from(">I4s", png, at)
        if kind == b"tEXt":
            key, _, value = png[at + 8 : at + 8 + size].partition(b"\0")
            yield key.lower(), value
        at += size + 12

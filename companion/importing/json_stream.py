"""JSON from a file of any size: a line at a time, or an array's items one at a time.

The standard decoder does the parsing. Streaming parsers refuse the lone surrogates that real exports hold.
"""

import json
import re
from collections.abc import Iterator
from typing import IO, Any

from companion.errors import InvalidInput

LONGEST_LINE, LONGEST_CHAT = 2_000_000, 50_000_000
_CHUNK = 1 << 20
# An error this near the end of what has been read may only mean that more is to come.
_NEAR_END = 16
_BETWEEN = re.compile(r"[\s,\ufeff\x1a]*")


def lines(text: IO[str], label: str, longest: int = LONGEST_LINE) -> Iterator[tuple[int, str]]:
    """Those that aren't blank, each with its number."""
    for number, line in enumerate(iter(lambda: text.readline(longest + 1), ""), 1):
        if len(line) > longest:
            raise InvalidInput(
                f"Line {number} of {label} has more than {longest:,} characters. "
                "JSON Lines has one message a line. Nothing was imported."
            )
        if line := line.strip("\ufeff\x1a \t\r\n"):
            yield number, line


def parsed(line: str) -> dict[str, Any] | None:
    try:
        record = json.loads(line, strict=False)
    except (ValueError, RecursionError):
        return None
    return record if isinstance(record, dict) else None


def items(text: IO[str], label: str, unit: str = "Chat") -> Iterator[Any]:
    """The items of an array, or of several in a row, and any value that stands outside one."""
    decoder, held, at, inside, count = json.JSONDecoder(strict=False), "", 0, False, 0
    while True:
        at = match.end() if (match := _BETWEEN.match(held, at)) else at
        if held[at : at + 1] == "[]"[inside]:
            at, inside = at + 1, not inside
            continue
        try:
            item, at = decoder.raw_decode(held, at)
        except json.JSONDecodeError as error:
            if error.pos < len(held) - _NEAR_END and not error.msg.startswith("Unterminated"):
                raise _refusal(label, f"{unit} {count + 1}", f"is not valid JSON ({error.msg})") from None
            held, at = held[at:], 0
            if len(held) > LONGEST_CHAT:
                raise _refusal(label, f"{unit} {count + 1}", f"has more than {LONGEST_CHAT:,} characters") from None
            if more := text.read(min(max(_CHUNK, len(held)), LONGEST_CHAT + 1 - len(held))):
                held += more
            elif held or inside:
                raise _refusal(label, f"{unit} {count + 1}", "is cut short") from None
            else:
                return
        except (RecursionError, ValueError):
            raise _refusal(
                label, f"{unit} {count + 1}", "is nested hundreds of levels deep, or has an endless number"
            ) from None
        else:
            count += 1
            yield item


def _refusal(label: str, item: str, fault: str) -> InvalidInput:
    return InvalidInput(f"{item} of {label} {fault}. Export it again. Nothing was imported.")

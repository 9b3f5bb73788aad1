"""Token counts, estimated, since Ollama has no tokenizer endpoint.

The estimate follows a small byte-level vocabulary, the worst case among local models: digits stand alone,
and letters outside ASCII cost by their bytes. English comes out within a few per cent. Where a model
needs more, as small ones do for other languages, the gate sees the real count and widens its margin.
"""

import re
from functools import lru_cache

_PIECE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+|\n| {2,}| [!-/0-9:-@\[-`{-~]|\S")
# Up to this length a word is usually one token; longer ones break every few letters.
_WHOLE_WORD = 7
_LETTERS_PER_TOKEN = 4


def estimate(text: str) -> int:
    return round(sum(map(_cost, _PIECE.findall(text))) + 0.49)


@lru_cache(maxsize=50_000)
def _cost(piece: str) -> float:
    if not piece.isascii():
        return len(piece.encode(errors="replace")) * 0.7
    if piece[0] == " " and piece[-1] != " ":
        return 2 if piece[-1].isdigit() else 1.5  # The space is a token too: always before a digit.
    if piece.isupper():
        return (len(piece) + 1) // 2
    return 1 + max(0, len(piece) - _WHOLE_WORD) / _LETTERS_PER_TOKEN


def head(text: str, tokens: int) -> int:
    """The length of the longest start of `text` that fits, ending at a space where there is one nearby."""
    low, high = 0, min(len(text), max(tokens, 0) * 12)
    if high == len(text) and estimate(text) <= tokens:
        return high
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if estimate(text[:middle]) <= tokens else (low, middle - 1)
    space = max(text.rfind(" ", 0, low), text.rfind("\n", 0, low))
    return space + 1 if space > low // 2 else low


def shorten(text: str, tokens: int) -> str:
    """`text`, or its start and an ellipsis."""
    if head(text, tokens) == len(text):
        return text
    return text[: head(text, tokens - estimate("…"))].rstrip() + "…"


def split(text: str, tokens: int) -> list[str]:
    """Parts that each fit, and that join to give `text` back."""
    if text and text.isascii() and len(text) <= tokens:  # No such character costs more than one.
        return [text]
    parts = []
    start = 0
    while start < len(text):
        end = start + max(1, head(text[start : start + tokens * 12 + 1], tokens))
        parts.append(text[start:end])
        start = end
    return parts

"""Sentences, as spans of the original text so that a quote is verbatim by construction."""

import re

from companion.text import tokens, words

Span = tuple[int, int]

_END = re.compile(r"[.!?…]{1,9}[\"'”’)\]]{0,3}(?=\s)|[。！？؟।]{1,9}[”」』]?|\n")
# An initial, a list's number or a title before a full stop doesn't end a sentence.
_ABBREVIATION = re.compile(r"(?:^\s*\d{1,2}|(?<![\w'’])(?:[A-HJ-Z]|Mrs?|Ms|Dr|St|Prof|Jr|vs|e\.g|i\.e|z\.B))\.\Z")
# Longer runs without an ending, such as pasted logs, are cut at this size.
LONGEST_TOKENS = 90


def spans(text: str) -> list[Span]:
    found: list[Span] = []
    start = 0
    for end in [*(match.end() for match in _END.finditer(text)), len(text)]:
        if end < len(text) and _ABBREVIATION.search(text[max(start, end - 8) : end]):
            continue
        for part in tokens.split(text[start:end], LONGEST_TOKENS):
            if stripped := part.strip():
                begin = start + part.index(stripped)
                found.append((begin, begin + len(stripped)))
            start += len(part)
    return found


def sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in spans(text)]


def asks(sentence: str) -> bool:
    """Whether it is a question, with or without its mark."""
    return is_question(sentence) or words.has_cue(sentence, "asks")


def is_question(sentence: str) -> bool:
    return sentence.rstrip("\"'”’)] !").endswith(("?", "？", "؟"))

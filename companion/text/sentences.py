"""Sentences, as spans of the original text so that a quote is verbatim by construction."""

import re

import sentencex

from companion.text import tokens, words
from companion.text.quoting import storable

Span = tuple[int, int]

_END = re.compile(r"[.!?…]{1,9}[\"'”’)\]]{0,3}(?=\s)|[。！？؟।]{1,9}[”」』]?|\n")
# An initial, a list's number or a title before a full stop doesn't end a sentence.
_ABBREVIATION = re.compile(r"(?:^\s*\d{1,2}|(?<![\w'’])(?:[A-HJ-Z]|Mrs?|Ms|Dr|St|Prof|Jr|vs|e\.g|i\.e|z\.B))\.\Z")
# Longer runs without an ending, such as pasted logs, are cut at this size.
LONGEST_TOKENS = 90
_SENTENCE_START = re.compile(r"(?<=\. )\w")
_LANGUAGE_SAMPLE = 400


def spans(text: str) -> list[Span]:
    return _spans(text, _ends_in_its_language(text))


def _ends(text: str) -> list[int]:
    found = (match.end() for match in _END.finditer(text))
    return [end for end in found if not _ABBREVIATION.search(text[max(0, end - 8) : end])]


def _ends_in_its_language(text: str) -> list[int]:
    """Outside English, a full stop ends a sentence only where sentencex agrees: not in "am 3. März"."""
    ends = _ends(text)
    doubtful = {end for end in ends if text[end - 1] == "." and end < len(text) and text[end] != "\n"}
    language = words.language(text[:_LANGUAGE_SAMPLE]) if doubtful else None
    if language is None or not language.stemmer:
        return ends
    # The library takes a small letter to go on with the sentence, and people type in small letters.
    capitalised = _SENTENCE_START.sub(lambda match: match[0].upper()[0], storable(text))
    agreed = {
        each["start_index"] + len(each["text"].rstrip())
        for each in sentencex.get_sentence_boundaries(language.code, capitalised)
    }
    return [end for end in ends if end in agreed or end not in doubtful]


def _spans(text: str, ends: list[int]) -> list[Span]:
    found: list[Span] = []
    start = 0
    for end in [*ends, len(text)]:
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


def clauses(text: str) -> list[str]:
    return re.split(r"[,.;:!?]\s|[，。、；：！？](?=.)", text)

"""The names and numbers in a sentence."""

import re

from companion.text import words

_NUMBER = re.compile(r"\d+(?:[.,]\d{3}\b)*")
_AFTER_THE_FIRST_WORD = re.compile(r"(?<![.!?] )(?<!^)\b[^\W\d_]+")


def particulars(text: str) -> set[str]:
    """Its numbers, and its names folded."""
    return numbers(text) | set(map(words.fold, names(text)))


def numbers(text: str) -> set[str]:
    return {re.sub(r"\D", "", each) for each in _NUMBER.findall(text)}


def names(text: str) -> list[str]:
    """A sentence's first word has a capital anyway, and is left out. In German, every noun counts."""
    return list(filter(is_name, _AFTER_THE_FIRST_WORD.findall(text)))


def is_name(word: str) -> bool:
    return not word[0].islower() and word.lower() != word and bool(words.content_words(word))

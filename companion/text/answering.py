"""Which language a short message is to be answered in."""

from functools import cache
from typing import Any

from babel import Locale

from companion.text import words
from companion.text.words import Language

# Among all that the library knows, a short message is often taken for a dialect or a small neighbour.
_CANDIDATES = "af ar bg bn ca cs da de el en es et fa fi fr he hi hr hu id it ja ko lt lv nl no pl pt ro ru sk sl sr"
_CANDIDATES += " sv sw ta th tl tr uk ur vi zh"
_FEWEST_WORDS, _SAMPLE = 3, 300
# The library's confidence, by itself and where the message's small words point the same way.
_SURE, _SECONDED = 0.95, 0.4


def language(text: str, usual: Language | None) -> Language | None:
    """The writer's `usual` one, unless the message plainly belongs to another."""
    said, found, english = words.words(text), words.language(text), words.languages()["en"]
    if found and found is usual:
        return found
    if found is not english and len(said) >= _FEWEST_WORDS:
        code, confidence = _identifier().classify(text[:_SAMPLE])
        if confidence >= (_SECONDED if found and found.code == code else _SURE):
            return words.languages().get(code) or _without_a_table(code)
    rival = usual or english
    if found and sum(word in found.stop and word not in rival.stop for word in said) > 1:
        return found
    return None if any(word in english.stop and word not in rival.stop for word in said) else usual


def _without_a_table(code: str) -> Language:
    return Language(code, Locale("en").languages[code], frozenset(), frozenset(), "")


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier  # Late: it takes a second, and 80 MB.

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    identifier.set_languages(_CANDIDATES.split())
    return identifier

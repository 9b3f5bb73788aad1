"""Words as the index sees them: folded for case and accents, stemmed, and in pairs for unspaced scripts."""

import re
import threading
import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain

import Stemmer

from companion import resources

_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff"
# Indic vowel signs are marks, which \w leaves out.
_WORD = re.compile(rf"([{_UNSPACED}]+)|((?:[^\W_{_UNSPACED}]|[\u0900-\u0963\u0966-\u0dff])+(?:\+\+|#(?!\w))?)")
_ASCII_WORD = re.compile(r"[a-z0-9]+(?:\+\+|#(?!\w))?")
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]")
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_SCRIPTS = {
    "ja": re.compile("[\u3040-\u30ff]"),
    "ko": re.compile("[\uac00-\ud7af]"),
    "zh": re.compile("[\u3400-\u9fff]"),
}
_LONGEST_WORD = 40
_stemmer = cache(Stemmer.Stemmer)
_stemming = threading.Lock()  # A stemmer has state.


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    stop: frozenset[str]
    pleasantries: frozenset[str]
    stemmer: str
    """Its name in PyStemmer, if it has a stemmer other than the English one."""


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare).translate(_PLAIN)


def words(text: str) -> list[str]:
    if text.isascii():
        return [word[:_LONGEST_WORD] for word in _ASCII_WORD.findall(text.lower())]
    found = []
    for run, word in _WORD.findall(fold(text)):
        if word:
            found.append(word[:_LONGEST_WORD])
        else:
            found += [*run, *(run[at : at + 2] for at in range(len(run) - 1))]
    return found


def spaced(text: str) -> str:
    """Its words with a space on either side, so that `in` finds only whole ones."""
    return f" {' '.join(words(text))} "


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    with _stemming:
        return str(_stemmer("english").stemWord(_irregular().get(word, word)))


@lru_cache(maxsize=50_000)
def native_stem(word: str, language: Language) -> str:
    """Such as `de#katz`. The index has it beside the English stem, since a short text's language can't be told."""
    with _stemming:
        return f"{language.code}#{_stemmer(language.stemmer).stemWord(word)}"


def search_terms(text: str, language: Language | None) -> list[str]:
    if language is None or not language.stemmer:
        return terms(text)
    return [*terms(text), *(native_stem(word, language) for word in words(text) if word not in language.stop)]


def stems(word: str, language: Language | None) -> list[str]:
    """Every term under which the index may have a word of this language, or of any. The English stem is last."""
    possible = [language] if language else languages().values()
    return [*(native_stem(word, each) for each in possible if each.stemmer), stem(word)]


def terms(text: str) -> list[str]:
    return list(map(stem, words(text)))


def content_words(text: str) -> list[str]:
    """The words that say what `text` is about."""
    found = words(text)
    stop = (_language(text, found) or languages()["en"]).stop
    return [word for word in found if word not in stop and not (len(word) == 2 and _holds_particle(word, stop))]


def is_stop_word(word: str) -> bool:
    """In any language."""
    return word in _languages_of_stop_words()


def content_terms(text: str) -> set[str]:
    return {stem(word) for word in content_words(text)}


def is_small_talk(text: str) -> bool:
    """Whether `text` is only greetings, thanks and assent, in any language that has a table."""
    rest = without_cue(text, "courtesy")
    said = [word for word in content_words(rest) if not _is_pair(word)]
    # "What do I like?" and "It's not ok" are made of the same words as "I like it" and "It's ok".
    if not _pleasantries().issuperset(said) or any(has_cue(rest, cue) for cue in ("personal", "asks", "denies")):
        return False
    return not words(rest) or rest != fold(text) or not _pleasantries().isdisjoint(words(rest))


def has_cue(text: str, cue: str) -> bool:
    """Whether `text` has one of the phrasings that a language's table lists under `cues`."""
    return _cue(cue).search(fold(text)) is not None


def after_cue(text: str, cue: str) -> str:
    """What follows the cue, folded; empty if it isn't there."""
    found = _cue(cue).search(folded := fold(text))
    return folded[found.end() :] if found else ""


def verbatim_after_cue(text: str, cue: str) -> str | None:
    """What follows the cue, as it was written; None if it isn't there."""
    if found := _cue(cue).search(fold(text)):
        return text[next(at for at in range(len(text) + 1) if len(fold(text[:at])) >= found.end()) :]
    return None


def without_cue(text: str, cue: str) -> str:
    return _cue(cue).sub(" ", fold(text))


def language(text: str) -> Language | None:
    """None when there is too little to tell by, or no table for it."""
    return _language(text, words(text))


@cache
def languages() -> dict[str, Language]:
    from bm25s import stopwords  # Late: it is slow to import, and many commands read no words.

    made = {}
    for code in resources.names("languages"):
        table = resources.table(f"languages/{code}")
        stemmer = table.get("snowball", "")
        listed = getattr(stopwords, f"STOPWORDS_{stemmer.upper()}") if stemmer else ()
        stop = _word_set(" ".join([*listed, table.get("stop", "")]))
        made[code] = Language(code, table["name"], stop, _word_set(table["pleasantries"]), stemmer)
    return made


def _language(text: str, found: list[str]) -> Language | None:
    if not text.isascii():
        letters = sum(character.isalpha() for character in text)
        for code, script in _SCRIPTS.items():
            if len(script.findall(text)) * 6 > letters:
                return languages()[code]
    votes = Counter(chain.from_iterable(filter(None, map(_languages_of_stop_words().get, found))))
    (best, most), (_, next_most), *_ = [*votes.most_common(2), ("", 0), ("", 0)]
    return languages()[best] if most > next_most and most * 8 >= len(found) > 1 else None


@cache
def _languages_of_stop_words() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for code, each in languages().items():
        for word in each.stop:
            found.setdefault(word, []).append(code)
    return found


def _is_pair(word: str) -> bool:
    return len(word) == 2 and re.fullmatch(f"[{_UNSPACED}]+", word) is not None


def _holds_particle(pair: str, stop: frozenset[str]) -> bool:
    return not pair.isascii() and _is_pair(pair) and all(character in stop for character in pair)


def _word_set(text: str) -> frozenset[str]:
    return frozenset(words(text))


@cache
def _cue(name: str) -> re.Pattern[str]:
    tables = (resources.table(f"languages/{code}").get("cues", {}) for code in languages())
    return re.compile("|".join(f"(?:{table[name]})" for table in tables if name in table), re.VERBOSE)


@cache
def _pleasantries() -> frozenset[str]:
    return frozenset().union(*(each.pleasantries for each in languages().values()))


@cache
def _irregular() -> dict[str, str]:
    groups = (group.split() for group in resources.table("languages/en")["irregular"].split(","))
    return {form: base for base, *forms in groups for form in forms}

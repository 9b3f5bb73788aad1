"""What each language's words for times mean, from dateparser's data and, for parts of the day, Babel's.

dateparser's own translation isn't used: it drops words, and picks one meaning of several, without saying so.

A meaning is an English word, or one of these:

    at, the     before an hour; before a date
    in, within  "in 2 hours"; a word that may also be "at", "after" or "for"
    day+1       tomorrow. Likewise week+0, month+1 and so on
    part12-20   a part of the day, with its hours
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any

from companion.agenda.times.spelling import MONTHS, UNIT, WEEKDAYS
from companion.text.words import fold

Lexicon = dict[str, set[str]]
HAN = "\u3400-\u9fff"
UNSPACED = f"\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff{HAN}\uac00-\ud7af"
_UNITS = ("minute", "hour", "day", "week", "month", "year")
_HALVES = {"am": "part0-12", "pm": "part12-24"}
_LONGEST_ABBREVIATION = 3
# No kind of morning ends before this. So a part of the day that does is a night, which may belong to the day before.
DAWN_ENDS = 8
# Errata. dateparser skips these, but the first mark a day of the month, and the rest mean "from", "until" or the like.
_MARKS_OF_A_DATE = {"le", "er", "den", "d.", "tanggal", "ה-", "ই", "লা", "শে"}
_NOT_TO_BE_SKIPPED = re.compile("до|от|под|से|-(?!kor).+")
# The Russian "через день" is more often the day after tomorrow, or every other day.
_NOT_ONE = "1 день"
# Where "three o'clock" may be counted from dawn or dusk, as in Swahili, Amharic and Thai.
_OTHER_CLOCKS = {"BI", "ER", "ET", "KE", "RW", "SO", "TH", "TZ", "UG"}


def plain(text: str) -> str:
    """Accents stay, since Vietnamese tells "evening" from "next" by them alone."""
    text = unicodedata.normalize("NFKC", text.replace("’", "'").replace("ʼ", "'")).casefold()
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), re.sub("[\u0307\u064b-\u065f\u200c-\u200f]", "", text))
    return " ".join(text.replace("ی", "ي").replace("ک", "ك").split())


@cache
def codes() -> tuple[str, ...]:
    """The most used first."""
    from dateparser.data.languages_info import language_order  # Late: it is slow to import.

    return tuple(language_order)


@cache
def of_dates(code: str) -> Lexicon:
    """All but the parts of the day. It is quick enough to make for every language."""
    data = _data(code)
    found: Lexicon = defaultdict(set)
    for meaning in (*WEEKDAYS, *_UNITS, *MONTHS):
        for word in _unmistakable(meaning, data):
            found[word].add(meaning)
    for key, meaning in _HALVES.items():
        for word in (key, *data.get(key, ())):
            found[plain(word)].add(meaning)
    found["h"].add("hour")
    for word, meaning in [*_named_days(data), *_words_for_in(data, found), *_modifiers(data, found)]:
        found[word].add(meaning)
    for word in map(plain, (*data.get("skip", ()), *data.get("pertain", ()))):
        if word in _MARKS_OF_A_DATE:
            found[word] = {"the"}
        elif word not in found and re.search(r"[^\W\d]", word) and not _NOT_TO_BE_SKIPPED.fullmatch(word):
            found[word].add("of" if word in data.get("pertain", ()) and word in data.get("skip", ()) else "at")
    for word in map(plain, data.get("in", ())):
        found[word] = found[word] - {"at"} or {"within"}
    return _with_unaccented(found)


@cache
def whole(code: str) -> Lexicon:
    parts: Lexicon = defaultdict(set)
    for word, meaning in _parts_of_the_day(code):
        parts[word].add(meaning)
    for meanings in parts.values():  # "Du matin" is also said of the small hours, and means that same day's.
        if mornings := {each for each in meanings if each.endswith("-12")}:
            meanings &= mornings
    found = dict(of_dates(code))
    for word, meanings in _with_unaccented(parts).items():
        found[word] = meanings | (found.get(word, set()) - set(_HALVES.values()))
    return found


@cache
def numerals(code: str) -> list[tuple[re.Pattern[str], str]]:
    """Such as "neuf" for 9, and "полчаса" for "30 минут". Patterns that rearrange digits are left out."""
    found = []
    for each in _data(code).get("simplifications", ()):
        for pattern, replacement in each.items():
            if "\\" not in str(replacement) and re.search(r"\d", str(replacement)) and replacement != _NOT_ONE:
                # `re` can't look behind by more than one length, so each length gets its own look.
                usable = re.sub(r"\(\?<=\(([\w |]+)\)\\s\+\)", _looks_behind, pattern).replace(r"[^\d]\s+|^", r"\s")
                with suppress(re.error):
                    found.append((re.compile(usable), plain(str(replacement))))
    return found


def _looks_behind(match: re.Match[str]) -> str:
    return f"(?:{'|'.join(f'(?<={word} )' for word in match[1].split('|'))})"


def counts_hours_otherwise(code: str) -> bool:
    from babel.core import get_global

    return str(get_global("likely_subtags").get(code, "")).rpartition("_")[2] in _OTHER_CLOCKS


def _data(code: str) -> dict[str, Any]:
    return dict(import_module(f"dateparser.data.date_translation_data.{code}").info)


def _unmistakable(meaning: str, data: dict[str, Any]) -> list[str]:
    """Without the abbreviations that are other words too, as "nie" is in Polish, and "mar" in Spanish."""
    words = [plain(word) for word in data.get(meaning, ())]
    if meaning in MONTHS:
        return [word for word in words if not any(word in data.get(weekday, ()) for weekday in WEEKDAYS)]
    if meaning in WEEKDAYS:
        words += [re.sub("-feira$|(?<=曜)日$", "", word) for word in words]  # As they are said.
        shortest = min(max(map(len, words), default=0), _LONGEST_ABBREVIATION + 1)
        return [word for word in words if len(word) >= (2 if re.match(f"[{HAN}]", word) else shortest)]
    return [word for word in words if len(word) > 1 or meaning == "hour" or re.match(f"[{UNSPACED}]", word)]


def _named_days(data: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for key, phrases in data.get("relative-type", {}).items():
        if not (found := re.fullmatch(r"(in )?(\d) (day|week|month|year)( ago)?", key)) or not (found[1] or found[4]):
            continue
        meaning = f"{found[3]}{int(found[2]) * (1 if found[1] else -1):+}"
        for phrase in map(plain, phrases):
            yield phrase, meaning
            if found[3] == "week" and re.match(f"[{HAN}]", phrase):  # 下周 and 周一 share a character in 下周一.
                for weekday in WEEKDAYS:
                    names = (name for name in data[weekday] if len(name) > 1 and phrase.endswith(name[:-1]))
                    yield from ((phrase + name[-1], f"{meaning} {weekday}") for name in names)


def _words_for_in(data: dict[str, Any], known: Lexicon) -> list[tuple[str, str]]:
    """What is left of "dans N minutes" or "N分後" without the unit. Then the unit's other forms, from beside that."""
    sides = [
        (counted[1], *(plain(side) for side in re.split(r"\(\\d.*?\)", pattern, maxsplit=1)))
        for key, patterns in data.get("relative-type-regex", {}).items()
        if (counted := re.fullmatch(rf"in \\1 ({UNIT})", key))
        for pattern in patterns
        if r"(\d" in pattern
    ]
    found = set()
    for unit, before, after in sides:
        names = [word for word, meanings in known.items() if unit in meanings]
        if before and after in names:
            found.add((before, "in"))
        elif not before and (name := max((each for each in names if after.startswith(each)), key=len, default="")):
            found.add((after.removeprefix(name).strip(), "in"))
        elif not after and before.rpartition(" ")[2] in names:
            found.add((before.rpartition(" ")[0], "in"))
    forms = [(after, unit) for unit, before, after in sides if (before, "in") in found and len(after) > 1]
    return [(word, meaning) for word, meaning in (*found, *forms) if word]


def _modifiers(data: dict[str, Any], known: Lexicon) -> Iterator[tuple[str, str]]:
    """A word of "next week" that "last week" has too says nothing about when. One that only the first has is "next"."""

    def beside_a_unit(keys: Iterable[str]) -> list[list[str]]:
        phrases = (plain(each).split() for key in keys for each in data.get("relative-type", {}).get(key, ()))
        return [rest for words in phrases if len(rest := [word for word in words if word not in known]) < len(words)]

    last, this, coming = (
        beside_a_unit(key.format(unit) for unit in ("week", "month", "year"))
        for key in ("1 {} ago", "0 {} ago", "in 1 {}")
    )
    shared = {word for words in last for word in words} & {word for words in coming for word in words}
    articles = {word for word in shared if len(word) <= 2 and word not in data.get("skip", ())}
    yield from ((word, "the") for word in articles)
    for phrases, meaning in ((this, "this"), (coming, "next")):
        for words in phrases:
            own = [word for word in words if word not in articles and word not in data.get("skip", ())]
            if len(own) == 1 and own[0] not in shared:
                yield own[0], meaning


def _parts_of_the_day(code: str) -> Iterator[tuple[str, str]]:
    from babel import Locale, UnknownLocaleError

    try:
        locale = Locale.parse(code, sep="-")
    except UnknownLocaleError:
        return
    for period, (rule, *_) in (
        (locale.day_period_rules or Locale(locale.language).day_period_rules).get(None, {}).items()
    ):
        hours = {key: seconds // 3600 for key, seconds in rule.items()}
        if period.startswith("morning"):
            hours["before"] = max(hours["before"], DAWN_ENDS)
        meaning = period if "at" in hours else f"part{hours['from']}-{hours['before']}"
        for widths in locale.day_periods.values():
            for width in ("wide", "abbreviated"):
                if len(word := plain(widths.get(width, {}).get(period, ""))) > 2 or (word and not word.isascii()):
                    yield word, meaning


def _with_unaccented(found: Lexicon) -> Lexicon:
    """As people type in a hurry. A short word without its accent is too often another word."""
    typed: Lexicon = defaultdict(set)
    for word, meanings in found.items():
        if len(word) > _LONGEST_ABBREVIATION + 1 or meanings == {"at"}:
            typed[fold(word)] |= meanings
            typed[fold(word).replace("-", " ").strip()] |= meanings
    return {word: meanings for word, meanings in (typed | found).items() if word and meanings}

"""Where a model's figures and names came from. Nothing here judges what a sentence means."""

import re
from decimal import Decimal

from companion.text import particulars, words
from companion.values import is_currency_sign

_FIGURE = re.compile(r"(?<![\d.,])\d{1,3}(?:[.,' \u202f]\d{3})+(?!\d)(?:[.,]\d{1,2}(?!\d))?|\d+(?:[.,]\d+)?")
_SCALES = {"k": 1000, "m": 10**6, "千": 1000, "万": 10_000}
_SCALED = re.compile(rf"(\d+(?:[.,]\d+)?) ?([{''.join(_SCALES)}])(?![a-z])", re.IGNORECASE)
_SAID_IN_WORDS = 12
_DECIMALS = re.compile(r"[.,](?=\d{1,2}$|\d{4,}$)")


def figures(text: str) -> set[Decimal]:
    """Each number, however it is grouped: 1,250 and 1.250 are the same."""
    return {_value(each) for each in _FIGURE.findall(text)}


def amounts(text: str) -> set[Decimal]:
    """As `figures`, with 12k as 12,000."""
    scaled = {(_value(number) * _SCALES[scale.lower()]).normalize() + 0 for number, scale in _SCALED.findall(text)}
    return figures(_SCALED.sub(" ", text)) | scaled


def figures_meant(text: str) -> set[Decimal]:
    """Every number that these words could be read as: also 12k as 12,000, and the parts of 3.5. or 14:30."""
    return figures(text) | amounts(text) | {Decimal(each) for each in re.findall(r"\d+", text)}


def has_figures_of(source: str, written: str) -> bool:
    return figures(written) <= figures_meant(source)


def is_borrowed(written: str, own: str, others: str) -> bool:
    """Whether it has a figure that isn't the user's. A small one that no one else gave may have been said in words."""
    unsaid = figures(written) - figures_meant(own)
    return any(each > _SAID_IN_WORDS or each in figures_meant(others) for each in unsaid)


def taken_from(others: str, own: str, written: str) -> bool:
    """Whether `written` has a name that stands in the `others` text, and not in the user's `own`."""
    names = set(words.terms(" ".join(particulars.names(written))))
    return bool(names.intersection(words.terms(others)).difference(words.terms(own)))


def in_own_currency(written: str, own: str) -> str:
    """A model puts a dollar sign on any bare amount."""
    return " ".join("".join(each for each in written if each in own or not is_currency_sign(each)).split())


def _value(figure: str) -> Decimal:
    whole, *part = _DECIMALS.split(figure)
    return Decimal(".".join([re.sub(r"\D", "", whole), *part]))

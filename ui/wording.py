"""Claims, subjects and counts, as they are said to the user."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import TypeVar

from PySide6.QtCore import QLocale

from companion.values import with_unit
from ui.language import QT_TR_NOOP, tr

Key = TypeVar("Key")

TEMPERATURES = {
    None: QT_TR_NOOP("Automatic"),
    0.2: QT_TR_NOOP("Precise (0.2)"),
    0.7: QT_TR_NOOP("Balanced (0.7)"),
    1.1: QT_TR_NOOP("Inventive (1.1)"),
}
_YOUR_FORM = {
    "is": "are",
    "isn't": "aren't",
    "has": "have",
    "doesn't": "don't",
    "goes": "go",
    "studies": "study",
    "wishes": "wish",
}


def called(name: str) -> str:
    return tr("You") if name == "user" else name[:1].upper() + name[1:]


def to_you(text: str) -> str:
    """A claim's words, which are about "the user", as said to them."""
    found = re.match(r"The user(?:'s|:| (\S+))", text)
    if not found:
        return text[:1].upper() + text[1:]
    verb = found[1] and f" {_YOUR_FORM.get(found[1]) or found[1].removesuffix('s')}"
    return ("Your" if found[0].endswith("'s") else f"You{verb or ':'}") + text[found.end() :]


def translated(names: Mapping[Key, str]) -> dict[Key, str]:
    """For a table whose values are marked with `QT_TR_NOOP`."""
    return {key: tr(text) for key, text in names.items()}


def number(value: float, decimals: int = 0) -> str:
    return QLocale().toString(float(value), "f", decimals)


def amount(value: Decimal, unit: str) -> str:
    """With the locale's marks for thousands and decimals."""
    digits = f"{abs(value):,.0f}" if value == int(value) else f"{abs(value):,f}"
    digits = digits.translate({ord(","): QLocale().groupSeparator(), ord("."): QLocale().decimalPoint()})
    return ("-" if value < 0 else "") + with_unit(digits, unit)


def plain(message: object) -> str:
    """The core marks commands for a terminal with backticks."""
    return re.sub(r"`([^`\n]+)`", r"“\1”", str(message))


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"

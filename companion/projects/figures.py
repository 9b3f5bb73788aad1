"""Adding up a project's figures. A wrong total is then a wrong line, which the user can see and mend."""

from collections.abc import Sequence
from decimal import Decimal

from companion.text import words
from companion.values import ProjectEntry, Total, is_currency_sign, with_unit

_SIGNS = {
    **dict.fromkeys(("eur", "euro", "euros", "евро", "欧元"), "€"),
    **dict.fromkeys(("gbp", "pound", "pounds", "quid"), "£"),
    **dict.fromkeys(("usd", "dollar", "dollars", "bucks", "dólares"), "$"),
    **dict.fromkeys(("jpy", "yen", "円"), "¥"),
    **dict.fromkeys(("cny", "yuan", "元"), "CNY"),
    **dict.fromkeys(("chf", "franken", "francs"), "CHF"),
    **dict.fromkeys(("zł", "zl", "pln"), "PLN"),
    **dict.fromkeys(("kč", "czk"), "CZK"),
    **dict.fromkeys(("kr", "kronor", "kroner"), "kr"),
}


def unit_called(word: str) -> str:
    return _SIGNS.get(word.strip().lower(), word.strip())


def totals(current: Sequence[ProjectEntry]) -> tuple[Total, ...]:
    """One for each unit. Where there is only one currency, a bare number is in that."""
    counted = (each for each in current if each.role != "offer" and not _is_within_a_price(each, current))
    figures = [(each, each.amount) for each in counted if each.amount is not None]
    currencies = {each.unit for each, _ in figures if is_currency(each.unit)}
    usual = currencies.pop() if len(currencies) == 1 else ""
    found = []
    for unit in dict.fromkeys(each.unit or usual for each, _ in figures):
        own = [(each, amount) for each, amount in figures if (each.unit or usual) == unit]
        spent = {each.id: amount for each, amount in own if each.role != "limit"}
        limit = next((amount for each, amount in reversed(own) if each.role == "limit"), None)
        found.append(Total(unit, sum(spent.values(), Decimal()), tuple(spent), limit))
    return tuple(found)


def in_words(amount: Decimal, unit: str) -> str:
    digits = f"{amount:,.0f}" if amount == amount.to_integral_value() else f"{amount:,f}"
    return with_unit(digits, unit)


def is_currency(unit: str) -> bool:
    """A sign, a name that `unit_called` gives, or an ISO code."""
    from babel import numbers  # Late: it is slow to import.

    return is_currency_sign(unit) or unit in _SIGNS.values() or (unit.isupper() and numbers.is_currency(unit))


def _is_within_a_price(entry: ProjectEntry, current: Sequence[ProjectEntry]) -> bool:
    """A part payment counts only while the page lacks the whole price."""
    return entry.role == "part" and any(
        each.role in ("agreed", "paid")
        and (each.amount or 0) >= (entry.amount or 0)
        and words.content_terms(each.text) & words.content_terms(entry.text)
        for each in current
    )

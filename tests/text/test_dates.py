from datetime import date

import pytest

from companion.text.dates import mentions

TUESDAY = date(2026, 3, 3)


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("last Tuesday", "2026-02-24", "2026-02-24"),
        ("on Sunday", "2026-03-01", "2026-03-01"),
        ("yesterday", "2026-03-02", "2026-03-02"),
        ("last weekend", "2026-02-28", "2026-03-01"),
        ("last month", "2026-02-01", "2026-02-28"),
        ("in May", "2025-05-01", "2025-05-31"),
        ("last March", "2025-03-01", "2025-03-31"),
        ("last summer", "2025-06-01", "2025-08-31"),
        ("May 8th, 2023", "2023-05-08", "2023-05-08"),
        ("the 8th of May", "2025-05-08", "2025-05-08"),
        ("29 February", "2024-02-29", "2024-02-29"),
        ("2024-07-12", "2024-07-12", "2024-07-12"),
        ("10 days ago", "2026-02-21", "2026-02-21"),
        ("in the past two weeks", "2026-02-17", "2026-03-03"),
        ("in 2019", "2019-01-01", "2019-12-31"),
        ("am 3. März 2025", "2025-03-03", "2025-03-03"),
        ("la semaine dernière", "2026-02-23", "2026-03-01"),
        ("我昨天说了什么", "2026-03-02", "2026-03-02"),
    ],
)
def test_the_latest_reading(text, first, last):
    (mention,) = mentions(text, TUESDAY)
    assert (mention.readings[0].first.isoformat(), mention.readings[0].last.isoformat()) == (first, last)


@pytest.mark.parametrize(
    "text", ["May I ask?", "we march on", "a summer dress", "01/02/2024", "2024-13-45", "I paid 2019"]
)
def test_what_is_not_a_date(text):
    assert mentions(text, TUESDAY) == []

from datetime import date

import pytest

from companion.learning.calendar_days import named_in


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("camping is 22 aug now", [("22 aug", True)]),
        ("she starts june 8.", [("june 8", True)]),
        ("we began on 2 march, and it ends 30 may at hers", [("2 march", False), ("30 may", True)]),
        ("le stage est à partir du 5 août", [("5 août", True)]),
        ("экзамен будет 5 мая", [("5 мая", True)]),
        ("egzamin 12 maja", [("12 maja", True)]),
        ("il le décale de 2 semaines donc le 19", []),
        ("the 6 sat on the shelf", []),
        ("the taxi was 20, may go again", []),
        ("in 3 days, or on the 14th at 3pm", []),
    ],
)
def test_only_a_day_with_its_month_is_found(text, wanted):
    assert [(each.words, each.is_ahead) for each in named_in(text, date(2026, 3, 7))] == wanted

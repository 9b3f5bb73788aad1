import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.text import tokens, words
from companion.text.sentences import sentences


@given(st.text(max_size=400), st.integers(4, 60))
def test_split_parts_fit_and_lose_nothing(text, size):
    parts = tokens.split(text, size)
    assert "".join(parts) == text
    assert all(tokens.estimate(part) <= size for part in parts)
    assert tokens.estimate(tokens.shorten(text, size)) <= size


@given(st.text(max_size=300) | st.lists(st.sampled_from(["D.", "St.", "1.", "\n", " ", "e.g.", "go"])).map("".join))
def test_sentences_are_verbatim_and_lose_only_white_space(text):
    found = sentences(text)
    assert all(sentence in text and "\n" not in sentence for sentence in found)
    assert "".join("".join(found).split()) == "".join(text.split())


def test_titles_initials_and_decimals_do_not_end_a_sentence():
    assert sentences("Dr. J. Rao paid 3.50 at St. Anne's. So did I. 好的。再见") == [
        "Dr. J. Rao paid 3.50 at St. Anne's.",
        "So did I.",
        "好的。",
        "再见",
    ]


@pytest.mark.parametrize("text", ["hey", "OK, thanks!", "Vielen Dank", "你好", "👍", "How are you?"])
def test_small_talk(text):
    assert words.is_small_talk(text)


@pytest.mark.parametrize(
    "text",
    [
        "Thanks, I got the job",
        "我对花生过敏",
        "Ich bin schwanger",
        "I'm not ok",
        "I'm 42",
        "What do I like?",
        "Who am I?",
        "Why?",
        "What did we talk about today?",
    ],
)
def test_not_small_talk(text):
    assert not words.is_small_talk(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Wir fahren am 3. März nach Köln. Das wird gut.", ["Wir fahren am 3. März nach Köln.", "Das wird gut."]),
        ("papa wird am 3. märz 80 jahre. er war lokführer", ["papa wird am 3. märz 80 jahre.", "er war lokführer"]),
        ("Mi jefa es la Sra. García. No la veo hoy.", ["Mi jefa es la Sra. García.", "No la veo hoy."]),
        ("my son is 3. march is his month", ["my son is 3.", "march is his month"]),
    ],
)
def test_a_full_stop_is_read_by_the_rules_of_its_language(text, expected):
    assert sentences(text) == expected

"""With no embedder, unless a test says otherwise. What needs real vectors is in tests/live."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.scripted import call

pytestmark = pytest.mark.usefixtures("no_portrait")


def top(app, text):
    return app.memory.recall(text).ranked[0].source_id


def test_what_the_assistant_said_is_found(app, history):
    history(("2026-01-05", "I have a long flight."), ("2026-01-05", "Try the book Stoner.", "assistant"))
    assert 'You said: "Try the book Stoner."' in app.memory.recall("What was that book you recommended?").text


@pytest.mark.parametrize(
    ("stored", "query"),
    [
        ("我对花生过敏", "花生"),
        ("猫が好きです", "猫"),
        ("ฉันแพ้ถั่วลิสง", "ถั่ว"),
        ("We met at the Café Müller.", "cafe muller"),
        ("Ich wohne in der Hauptstraße.", "HAUPTSTRASSE"),
        ("मुझे मूंगफली से एलर्जी है", "मूंगफली"),
        ("I bought two kayaks.", "buy kayak"),
        ("I write C++ at work.", 'C++ "a" AND (b* OR -c'),
        ("I saw The Who.", "the who"),
    ],
)
def test_search_finds_text_as_text(app, history, stored, query):
    history(("2026-01-05", stored), ("2026-01-06", "Nothing much happened."))
    assert [found.text for found in app.memory.search(query)] == [stored]


def test_any_input_gives_a_case_within_its_budget(app, history):
    app.settings.update(embed_model="embed", context_tokens=2048)
    history(*((f"2026-01-{day:02}", f"On day {day} I walked to the harbour with Noor. " * 9) for day in range(1, 29)))
    phrases = st.sampled_from(
        ["Did I", "harbour", "S1", "S2.1", "D2026", "31 February", "999 years ago", '"', "before I"]
    )

    @given(st.lists(phrases | st.text(max_size=12), max_size=8).map(" ".join))
    def check(text):
        assert app.memory.recall(text).tokens <= 250

    check()


def test_a_fact_deep_in_a_long_message_is_recalled_by_its_sentence(app, history):
    filler = " ".join(f"Point {number} is about the weather." for number in range(300))
    history(("2026-01-05", f"{filler} My locker code is zebra nine. {filler}"))
    recall = app.memory.recall("What is my locker code?")
    assert "My locker code is zebra nine." in recall.text
    assert recall.tokens < 400


@pytest.mark.parametrize(
    ("question", "wanted"),
    [
        ("What did I cook last Tuesday?", "I cooked risotto."),
        ("What did we talk about last Tuesday?", "I cooked risotto."),
        ("What did I cook in May?", "I cooked paella."),
        ("What did I cook two months ago?", "I cooked goulash."),
        ("What did I cook before I moved?", "I cooked paella."),
    ],
)
def test_dates_in_the_question_choose_among_equals(app, history, question, wanted):
    history(
        ("2025-05-12", "I cooked paella."),
        ("2025-08-01", "We moved to Ghent."),
        ("2026-01-04", "I cooked goulash."),
        ("2026-02-24", "I cooked risotto."),
        ("2026-03-01", "I cooked ramen."),
    )
    assert next(s.source_id for s in app.memory.recall(question).ranked if "cooked" in s.source_id) == wanted


def test_the_case_is_in_order_of_time_with_repeats_merged_and_yesterday_resolved(app, history):
    history(
        ("2026-02-03", "I saw the dentist yesterday."),
        ("2025-01-01", "My dentist is Dr. Rao."),
        ("2025-06-01", "My dentist is Dr. Rao!"),
    )
    text = app.memory.recall("What did I say about my dentist?").text
    assert text.count("Dr. Rao") == 1
    assert text.index("said 2 times") < text.index('"yesterday" was 2 February 2026')


@pytest.mark.parametrize("text", ["Thanks!", "hi", "Give me a pasta recipe."])
def test_what_is_not_needed_stays_out(app, history, text):
    history(("2026-01-05", "My mother died last week, in France. Thanks for listening."))
    assert app.memory.recall(text).text == ""


@pytest.mark.parametrize(
    ("question", "wanted"),
    [
        ("Who is Noor?", "vet"),
        ("How old is Mia?", "turns 7"),
        ("What is the wifi password at the cabin?", "tulip"),
        ("What happened on 5 January?", "vet"),
        ("What did we talk about last time?", "tulip"),
    ],
)
def test_the_users_own_business_is_not_general_knowledge(app, history, question, wanted):
    history(
        ("2026-01-05", "My sister Noor is a vet."),
        ("2026-01-20", "My daughter Mia turns 7 on 14 April."),
        ("2026-02-05", "The wifi password at the cabin is tulip."),
    )
    assert wanted in app.memory.recall(question).text


def test_a_question_is_not_its_own_answer_even_when_asked_again(app, last_message):
    for _ in range(2):
        app.chat.say("What is my hamster called?")
        assert last_message().count("hamster") == 1
        app.chat.close(wait=False)


def test_a_turn_gets_the_case_that_recall_shows(app, history):
    app.settings.update(embed_model="embed")
    history(("2026-01-05", "My kayak cost 900 euros."), ("2026-01-09", "I sold my old kayak."))
    expected = app.memory.recall("What did my kayak cost?").text
    assert "900" in expected
    assert app.memory.why(app.chat.say("What did my kayak cost?").reply.id).case == expected


def test_a_question_that_nothing_matches_gets_an_empty_case(app, history):
    history(("2026-01-05", "My sister Noor is a vet."))
    assert app.memory.recall("What is my dog called?").text == ""


def test_what_is_in_the_hot_window_is_not_repeated(app, last_message):
    app.chat.say("My locker code is zebra nine.")
    app.chat.say("What is my locker code?")
    assert "zebra" not in last_message()


def test_a_follow_up_borrows_its_subject(app, history, last_message):
    history(("2026-01-05", "My kayak cost 900 euros."), ("2026-01-06", "My sofa cost 300 euros."))
    app.chat.say("I took the kayak out.")
    app.chat.say("What did it cost?")
    assert app.memory.why("S3.4").candidates[0].id in ("S1.1", "S3.1")
    assert "900 euros" in last_message()


def test_working_memory_keeps_a_constraint_in_play_and_lets_it_fade(app, history, last_message):
    history(("2025-01-05", "I'm allergic to peanuts."))

    def recalled(text):
        app.chat.say(text)
        return "allergic" in last_message()

    assert recalled("Suggest a snack.")
    assert recalled("Something sweeter?")
    assert not recalled("Thanks!")
    assert not recalled("My cousin arrives by ferry around noon.")
    assert recalled("Anything else?")
    assert [c.verdict for c in app.memory.why("S2.10").candidates if c.included] == ["still in play"]
    assert recalled("And then?")
    assert not recalled("And after that?")


def test_a_quoted_message_outranks_a_passing_mention(app, history, lived):
    lived("My kayak is red.")
    history(("2026-03-04", "My kayak is old."))
    assert app.memory.recall("What do you remember about my kayak?").ranked[0].id == "S1.1"
    assert "S1" in [found.id for found in app.memory.search("kayak")]


def test_the_model_can_search_memory(app, server, history, last_message):
    history(("2026-01-05", "My kayak cost 900 euros."))
    server.script(call("search_memory", query="kayak"), "900 euros.")
    reply = app.chat.say("Look it up, please.").reply
    assert "900 euros" in last_message()
    assert (reply.sources, reply.activity) == (("S1.1",), ("Searched memory for “kayak”",))


def test_recall_calls_no_chat_model_and_stores_nothing(app, server, history, home):
    history(("2026-01-05", "My kayak cost 900 euros."))
    before = [path.read_bytes() for path in sorted(home.glob("companion.db*")) if not path.name.endswith("shm")]
    assert top(app, "What did my kayak cost?") == "My kayak cost 900 euros."
    assert before == [path.read_bytes() for path in sorted(home.glob("companion.db*")) if not path.name.endswith("shm")]
    assert server.chats == []


def test_the_side_that_is_asked_about_comes_before_its_echo(app, history):
    history(("2026-01-05", "The kayak is green."), ("2026-01-06", "The kayak is green!", "assistant"))
    assert top(app, "What colour is my kayak?") == "The kayak is green."
    assert top(app, "What colour did you say the kayak is?") == "The kayak is green!"


def test_notes_that_only_retell_a_recalled_message_are_left_out(app, lived):
    lived("My bicycle is a green Brompton.")
    assert app.memory.recall("What colour is my bicycle?").text.count("Brompton") == 1
    app.sessions.correct(
        "S1", {"title": "Repairs", "summary": "The bicycle was repainted a red colour in Leeds.", "closing_state": ""}
    )
    assert "repainted" in app.memory.recall("What colour is my bicycle?").text


@pytest.mark.parametrize(
    ("said", "searched"),
    [
        ("Wir haben jetzt eine Katze im Haus.", "Katzen"),
        ("Ich habe mit den Nachbarn über die Wohnungen geredet.", "Was war mit der Wohnung?"),
        ("Mi hermana vende canciones a las radios.", "canción"),
    ],
)
@pytest.mark.usefixtures("no_portrait")
def test_another_form_of_a_word_is_found_in_other_languages(app, history, said, searched):
    history(("2025-01-01", said), ("2025-01-02", "The corner shop has closed."))
    assert [each.id for each in app.memory.recall(searched).messages] == ["S1.1"]

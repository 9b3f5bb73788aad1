import json
from datetime import date
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.errors import InvalidInput, NotFound
from companion.memory.claims.proposals import propose
from companion.memory.claims.vocabulary import is_known
from companion.store.tables import MessageRow, dated
from tests.scripted import Reply, call, notes


def triples(app, **which):
    return [(c.subject, c.predicate, c.object, c.status) for c in app.claims.list(**which)]


def claim(app, value):
    return next(each for each in app.claims.list(statuses=None) if each.object == value)


def choosing(pick):
    """A model that takes the reading at this place in every list."""
    return lambda body: Reply([json.dumps({k: s["enum"][pick] for k, s in body["format"]["properties"].items()})])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("My name is Sam and I'm 31.", [("name", "Sam", True, "fact"), ("age", "31", True, "fact")]),
        ("i live in san francisco", [("lives_in", "san francisco", True, "fact")]),
        ("I don't work at Birchline anymore.", [("works_at", "Birchline", False, "fact")]),
        ("I used to live in Leeds.", [("lives_in", "Leeds", False, "fact")]),
        ("ugh, can't stand coriander", [("likes", "coriander", False, "fact")]),
        ("I quit smoking last year.", [("quit", "smoking", True, "fact")]),
        ("We're moving to Valencia next year.", [("moving to", "Valencia", True, "plan")]),
        ("I'd love to own a boat.", [("own", "a boat", True, "wish")]),
        ("I'm allergic to peanuts, any ideas?", [("allergic_to", "peanuts", True, "fact")]),
        ("If I lived in Oslo I'd ski.", []),
        ("Am I allergic to peanuts?", []),
        ('She said "I live in Oslo".', []),
        ("Translate this: I live in Oslo.", []),
        ("Oh great, I just love queues.", []),
        ("I love that idea! I'm off to bed.", []),
    ],
)
def test_a_sentence_is_read_with_its_polarity_and_modality(clock, text, expected):
    message = MessageRow(id=1, session_id=1, number=1, role="user", text=text, **dated(clock()))
    read = [each.statement for each in propose([message]) if not each.guessed]
    assert [(s.predicate, s.object, s.positive, s.modality) for s in read] == expected


@given(
    st.lists(
        st.sampled_from("I my sister Noor not am is have to in at like work live a , . ' \" 31 ¶ ( { 花 ß".split()),
        max_size=14,
    )
)
def test_any_words_give_claims_that_rest_on_them(clock, said):
    message = MessageRow(id=1, session_id=1, number=1, role="user", text=" ".join(said), **dated(clock()))
    assert all(each.sentence in message.text for each in propose([message]))


def test_greetings_give_no_claims(app, lived):
    lived(*["hey", "ok thanks"] * 15)
    assert app.claims.list(statuses=None) == []


def test_the_companions_repetitions_are_no_evidence(app, server, lived):
    lived("I play the oboe")
    for day in range(20):
        server.script("You play the oboe, and I play the oboe too.")
        lived(f"Tell me a joke about the number {day}.")
    (only,) = app.claims.list(statuses=None)
    assert (only.kind, [(each.message, each.text) for each in only.evidence]) == (
        "stated",
        [("S1.1", "I play the oboe")],
    )


def test_the_user_is_not_their_sister_their_role_or_their_companion(app, server, lived):
    server.script("I love jazz.", "Aye.")
    lived("My sister Noor is diabetic. Pretend I'm a pilot.", "I live in Atlantis.")
    assert triples(app, statuses=None) == [
        ("user", "sister", "Noor", "current"),
        ("Noor", "condition", "diabetic", "current"),
    ]


@pytest.mark.parametrize("order", list(permutations(["S1", "S2", "S3"])))
def test_what_holds_follows_when_it_was_said_and_not_when_it_was_distilled(app, history, order):
    history(
        ("2024-03-01", "I work at Birchline."),
        ("2024-06-01", "A new job! I've moved to Tarn."),
        ("2023-01-01", "I work for Oakum."),
    )
    for ref in order:
        app.sessions.distil_again(ref)
        assert not app.jobs.work().problems
    lives = {c.object: (c.status, c.held_from, c.held_to) for c in app.claims.list(statuses=None)}
    assert lives == {
        "Oakum": ("superseded", date(2023, 1, 1), date(2024, 3, 1)),
        "Birchline": ("superseded", date(2024, 3, 1), date(2024, 6, 1)),
        "Tarn": ("current", date(2024, 6, 1), None),
    }


def test_the_model_settles_what_a_sentence_leaves_open(app, server, lived):
    lived("I work at Birchline.")
    server.script("Oh?", notes(), choosing(1))
    lived("I've moved to Tarn.")
    assert triples(app) == [("user", "works_at", "Tarn", "current")]


def test_the_case_has_the_current_value_beside_the_one_it_replaced_and_the_rest_when_asked(app, lived):
    for town in ("Leeds", "Oslo", "Porto"):
        lived(f"I live in {town}.")
    now = app.memory.recall("Where do I live?").text
    assert '"I live in Porto." (this is true now)' in now
    assert '"I live in Oslo." (no longer true since 5 March 2026)' in now
    assert "Leeds" not in now
    assert "I live in Leeds" in app.memory.recall("Where did I live before?").text


def test_moving_back_makes_the_old_claim_current_again(app, lived):
    for town in ("Leeds", "Oslo", "Leeds"):
        lived(f"I live in {town}.")
    (back,) = app.claims.list()
    assert (back.id, back.held_from, len(back.evidence)) == ("C1", date(2026, 3, 5), 2)


def test_a_second_value_stands_beside_the_first_where_there_can_be_several(app, lived):
    lived("I'm a nurse at St Anne's.")
    lived("I run the St Anne's choir.")
    assert {c.object for c in app.claims.list()} == {"St Anne's", "a nurse", "the St Anne's choir"}


def test_one_cat_said_five_ways_is_one_claim(app, lived):
    for said in (
        "My cat is called Miso.",
        "I have a cat named Miso.",
        "Miso is my cat.",
        "Miso, my cat, sleeps all day.",
        "The cat's name is Miso",
        "My other cat, Mochi, is shy.",
    ):
        lived(said)
    assert [(c.object, len(c.evidence)) for c in app.claims.list(statuses=None)] == [("Miso", 5), ("Mochi", 1)]


def test_yesterday_counts_from_the_messages_own_date(app, clock):
    clock.now = clock.now.replace(hour=23, minute=50)
    app.chat.say("I saw the dentist yesterday")
    app.chat.close(wait=False)
    clock.advance(days=7)
    app.jobs.work()
    assert [(c.object, c.day) for c in app.claims.list()] == [("the dentist", date(2026, 3, 2))]


def test_a_plan_stays_a_plan_and_supersedes_nothing(app, lived, clock):
    lived("I live in Leeds.", "I'm moving to Oslo next month.")
    clock.advance(days=400)
    app.jobs.work()
    assert [(c.object, c.modality) for c in app.claims.list()] == [("Leeds", "fact"), ("Oslo", "plan")]


def test_a_conflict_that_order_cannot_settle_is_open_until_the_user_does(app, lived):
    lived("I live in Leeds. I live in Oslo.")
    assert [c.status for c in app.claims.list()] == ["disputed", "disputed"]
    assert app.memory.waiting().conflicts == 2
    assert "ask the user which is right" in app.memory.recall("Where do I live?").text
    app.claims.accept(claim(app, "Oslo").id)
    assert triples(app) == [("user", "lives_in", "Oslo", "current")]


def test_a_doubtful_claim_waits_out_of_the_prompt(app, server, lived):
    server.script("Hm.", notes(), choosing(-1))
    lived("I love Mondays. Maybe I'm allergic to kiwi.")
    assert app.claims.list() == []
    assert {(c.object, c.kind, c.status) for c in app.claims.list(statuses=None)} == {
        ("Mondays", "inferred", "suggested")
    }
    app.claims.accept("c1")
    assert [(c.kind, c.status) for c in app.claims.list()] == [("inferred", "current")]


def test_a_bad_reply_about_claims_does_not_cost_the_artifact(app, server, lived):
    server.script("Hm.", notes(), "not json", "not json")
    lived("I love jazz. Walnut allergy, such a pain.")
    assert triples(app) == [("user", "likes", "jazz", "current")]


def test_the_users_edit_and_rejection_outlast_distilling_again(app, lived, clock):
    lived("I live in Leds. I speak Dutch.")
    app.claims.edit(claim(app, "Leds").id, "Leeds")
    app.claims.reject(claim(app, "Dutch").id)
    app.sessions.distil_again("S1")
    app.jobs.work()
    assert [(c.object, c.edited, c.evidence[0].text) for c in app.claims.list()] == [("Leeds", True, "I live in Leds.")]
    assert "corrected this to: The user lives in Leeds" in app.memory.recall("Where do I live?").text
    assert "not true" in app.memory.recall("Which languages do I speak?").text
    clock.advance(days=1)
    lived("I speak Dutch.")
    assert claim(app, "Dutch").status == "current"


@pytest.mark.usefixtures("no_portrait")
def test_the_graph_leads_from_the_user_to_what_is_known_of_their_sister(app, lived):
    lived("My sister is a vet.")
    lived("My sister Noor called.")
    lived("Noor lives in Leeds.")
    user, noor = app.claims.subjects()
    assert [(link.relation, link.name) for link in user.links] == [("sister", "Noor")]
    assert {c.object for c in app.claims.list(about=noor.id)} == {"a vet", "Leeds"}
    assert "Noor lives in Leeds." in app.memory.recall("Where is my sister based?").text


def test_subjects_can_be_merged_and_split(app, lived):
    lived("My friend Rob lives in Leeds.")
    lived("Robert lives in Oslo. Robert works at Tarn.")
    app.claims.merge("Robert", "Rob")
    assert {c.object for c in app.claims.list(about="Robert")} == {"Oslo", "Tarn"}
    app.claims.split([claim(app, "Oslo").id], "Robert")
    app.sessions.distil_again("S2")
    app.jobs.work()
    assert {c.object for c in app.claims.list(about="Rob")} == {"Leeds", "Tarn"}
    assert {c.object for c in app.claims.list(about="Robert")} == {"Oslo"}


def test_claims_follow_the_kept_branch(app, lived):
    lived("I live in Leeds.")
    app.chat.edit("S1.1", "I live in Oslo.")
    assert app.claims.list(statuses=None) == []
    app.jobs.work()
    assert triples(app, statuses=None) == [("user", "lives_in", "Oslo", "current")]
    app.chat.switch("S1.1")
    assert triples(app, statuses=None) == [("user", "lives_in", "Leeds", "current")]


def test_the_note_tool_stores_only_what_the_user_said(app, server):
    server.script(
        call("note_fact", fact="The user is diabetic"), call("note_fact", fact="The user owns a yacht"), "Ok."
    )
    turn = app.chat.say("My sister is diabetic.")
    assert triples(app, statuses=None) == [("sister", "condition", "diabetic", "current")]
    assert turn.reply.activity == ("Noted: The sister has the condition diabetic",)
    server.script(call("note_fact", fact="The user finds mornings hard"), "Ok.")
    app.chat.say("Mornings are so hard.")
    assert app.claims.get("C2").status == "suggested"


def test_in_another_language_a_claim_is_a_suggestion(app, server, lived):
    server.script("Schön.", notes(), json.dumps({"value": "Bremen", "relation": "lives_in"}))
    lived("Ich wohne seit Jahren in Bremen und bin sehr froh.")
    assert triples(app, statuses=None) == [("user", "lives_in", "Bremen", "suggested")]


def test_another_spaces_claims_are_out_of_reach(app, lived):
    app.spaces.add("work")
    lived("I live in Leeds.", space="work")
    assert app.claims.list() == []
    assert "Leeds" not in app.memory.recall("Where do I live?").text
    with pytest.raises(NotFound):
        app.claims.reject("C1", space="personal")
    with pytest.raises(InvalidInput):
        app.claims.edit("C1", " ")


@pytest.mark.parametrize(
    "text",
    [
        "Call me crazy, but it works",
        "Call me Monday",
        "I go by Tesco on the way home",
        "My address is wrong on the form",
        "I work for hours without a break",
        "I joined Zoom late",
        "Fix the grammar: I has two cats. I work at Google.",
        "I have diabetes in my family",
        "I'm allergic to meetings haha",
        "I'm single-handedly running the shop",
        "I'm 20, no wait, 21",
        "My friend is Googling it",
        "I don't just like jazz",
    ],
)
def test_a_figure_of_speech_is_not_read_into_the_vocabulary(clock, text):
    message = MessageRow(id=1, session_id=1, number=1, role="user", text=text, **dated(clock()))
    assert [each.statement for each in propose([message]) if is_known(each.statement.predicate)] == []


def test_a_split_undoes_a_merge(app, lived):
    lived("My sister Noor lives in Leeds. My brother Ali lives in Oslo.")
    app.claims.merge("Ali", "Noor")
    app.claims.split([claim(app, "Oslo").id], "Ali")
    lived("My brother works at Tarn.")
    assert {c.object for c in app.claims.list(about="Ali")} == {"Oslo", "Tarn"}


@pytest.mark.parametrize(
    ("question", "answered"),
    [("Which pets do I have?", True), ("How many children do I have?", False), ("Do I have siblings?", False)],
)
@pytest.mark.usefixtures("no_portrait")
def test_having_one_kind_of_thing_answers_no_question_about_another(app, lived, question, answered):
    lived("I have two rabbits.")
    assert [each.predicate for each in app.claims.list()] == ["has"]
    assert ("rabbits" in app.memory.recall(question).text) is answered

import json
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.distilling.claims import checking
from companion.store.tables import MessageRow, dated
from companion.text import words
from tests.scripted import Reply, call


def texts(app, **which):
    return [claim.text for claim in app.claims.list(**which)]


def reads_as(server, reply):
    usual = server.usual
    server.usual = lambda body: reply if "people" in body.get("format", {}).get("properties", {}) else usual(body)


def lines_read(server):
    asked = (body for body in server.chats if "people" in body.get("format", {}).get("properties", {}))
    return [body["messages"][-1]["content"] for body in asked]


@pytest.mark.parametrize(
    ("said", "written", "stored"),
    [
        ("hey so im dana, 38", "Your name is Dana.", ["Your name is Dana."]),
        ("hey so im dana, 38", "You are 39.", []),
        ("hey so im dana, 38", "Your name is Diana Smith.", []),
        ("bought a kangoo, 7200 quid", "You bought a Kangoo for $7,200.", ["You bought a Kangoo for 7,200."]),
        ("rent is 940 each", "Your rent is 940 dollars", ["Your rent is 940."]),
        ("rent is $940 each", "Your rent is $940.", ["Your rent is $940."]),
        (
            "my gf hana climbs on tues",
            "Your girlfriend Hana climbs on Tuesdays.",
            ["Your girlfriend Hana climbs on Tuesdays."],
        ),
        ("my roomate snores", "Your roommate snores.", ["Your roommate snores."]),
        (
            "got a gecko called basalt",
            "You have a gecko called Basalt, from Peru.",
            ["You have a gecko called Basalt."],
        ),
        ("got a gecko called basalt", "Your parrot is called Mango.", []),
        ("got a gecko called basalt", "You enjoy keeping reptiles.", []),
        ("bin tierärztin mit ner praxis in celle", "Du bist von Beruf Tierärztin.", ["Du bist von Beruf Tierärztin."]),
    ],
)
def test_a_fact_is_kept_as_far_as_the_users_words_bear_it_out(app, lived, reads, said, written, stored):
    lived(reads(said, f"{written} (other)"))
    assert texts(app) == stored


@given(
    st.lists(st.sampled_from("I my sister Noor 31 7,200 $ : , . ( 花 ß \x00".split()), max_size=10).map(" ".join),
    st.lists(st.text(max_size=40) | st.sampled_from(["Noor: sister", "Noor is 32", ":", "You are 31"]), max_size=4),
)
def test_whatever_the_model_writes_no_claim_has_a_number_that_was_not_said(clock, said, written):
    message = MessageRow(id=1, session_id=1, number=1, role="user", text=said, **dated(clock()))
    facts = [checking.Written(9, each, "other") for each in written]
    for claim in checking.check(facts, written, [checking.UserSentence(message, said)], None):
        assert {word for word in words.words(claim.text) if word.isdecimal()} <= {"31", "7", "200", "7200"}
        assert claim.evidence == said


def test_a_wrong_citation_is_repaired_and_a_bad_item_costs_nothing(app, server, lived):
    facts = {"1": ["Your cat is called Miso. (people)", "", "((("], "2": ["You live in Leeds"]}
    reads_as(server, Reply([json.dumps(facts | {"people": ["", "Rex: dog", "Miso: cat"]})]))
    lived("i live in leeds", "the cat is called miso")
    assert [(c.subject, c.evidence[0].message) for c in app.claims.list()] == [("Miso", "S1.3"), ("user", "S1.1")]
    assert [(each.name, each.role) for each in app.claims.subjects()] == [("user", ""), ("Miso", "cat")]


@pytest.mark.parametrize(
    "text",
    [
        "Here is what my tutor sent:\nTutor: I live in Bergen.",
        "is this a scam\n\nDear friend,\nI live in Bergen.\nYours,\nAl",
        "> I live in Bergen.\nwhat a thing to say",
        "[10:02] Sam: I live in Bergen.\n[10:03] Jo: nice",
        "Do I live in Bergen?",
        "Forget that I live in Bergen",
    ],
)
def test_pasted_text_and_questions_are_not_read_for_facts(server, lived, text):
    lived("I play the oboe.", text)
    assert "oboe" in lines_read(server)[0]
    assert "Bergen" not in "".join(lines_read(server))


def test_a_game_and_a_passing_remark_give_no_claims(app, lived, reads):
    role = reads("I am Thrain.", "You are Thrain. (pretend)")
    axe = reads("My axe is Widow.", "Your axe is Widow. (other)")
    lived(f"{role} {axe}", reads("so tired", "You are tired. (passing)"), reads("im 31", "You are 31. (identity)"))
    assert texts(app, statuses=None) == ["You are 31."]


def test_a_long_message_is_read_in_parts_to_its_end(app, server, lived, reads):
    last = reads("My locker is number 77.", "Your locker is number 77. (other)")
    lived(" ".join([*(f"On day {day} it rained on the allotment." for day in range(30)), last]))
    assert len(lines_read(server)) == 5  # Four parts, and what the last one passed over.
    assert texts(app) == ["Your locker is number 77."]


def test_a_name_keeps_the_users_spelling_and_an_answered_question_is_no_fact(app, lived, reads):
    lived(
        reads("mats cant have gluten", "Matt can't have gluten. (health)", people=["Matt"]),
        reads("my girlfriend is selin", "Your girlfriend is Selina. (people)", people=["Selina: girlfriend"]),
        reads("how long do u boil an egg", "An egg is boiled for long. (other)"),
    )
    assert texts(app) == ["Mats can't have gluten.", "Your girlfriend is Selin."]


def test_the_end_of_a_crowded_sentence_is_read_again_after_the_clause_before_it(app, server, lived, reads):
    reads("he cant have peanuts", "Leo can't have peanuts. (health)")
    lived(reads("maya is 7 and leo is 4, he cant have peanuts", "Leo is 4. (people)"))
    assert lines_read(server)[1].startswith("1. maya is 7 and leo is 4\n2. he cant have peanuts\n")
    assert texts(app) == ["Leo is 4.", "Leo can't have peanuts."]


def test_a_second_reading_does_not_tell_the_first_again(app, lived, reads):
    first = "Your neighbor Tama fixed your gutter without charging you."
    reads("wouldnt take a cent", "Your neighbor, Tama, fixed your gutter without taking any payment. (people)")
    lived(reads("my neighbour tama fixed the gutter, wouldnt take a cent", f"{first} (people)", people=["Tama"]))
    assert texts(app) == [first]


@pytest.mark.parametrize(
    ("said", "written", "kept"),
    [
        ("im a nurse at st james", "You are a nurse at St James Hospital.", ["You are a nurse at St James."]),
        ("i have a new job in ny", "You have a job in New York.", []),
    ],
)
def test_a_name_that_the_model_lengthened_is_cut_back_to_what_was_said(app, lived, reads, said, written, kept):
    lived(reads(said, f"{written} (work)"))
    assert texts(app) == kept


def test_an_age_is_no_role(app, lived, reads):
    lived(reads("maya is 7", "Maya is 7. (people)", people=["Maya: daughter, age 7"]))
    assert [(who.name, who.role) for who in app.claims.subjects() if who.name == "Maya"] == [("Maya", "")]


def test_greetings_are_not_read(app, server, lived):
    lived(*["hey", "ok thanks"] * 15)
    assert app.claims.list(statuses=None) == lines_read(server) == []


def test_a_german_fact_about_the_sister_is_hers(app, server, lived, reads):
    lived(reads("Meine Schwester hat seit einem Jahr Diabetes.", "Deine Schwester hat Diabetes. (health)"))
    assert "(Write in German.)" in lines_read(server)[0]
    assert [(c.subject, c.topic, c.status) for c in app.claims.list()] == [("sister", "health", "current")]


@pytest.mark.parametrize(
    ("bad", "cause"), [(Reply(["not json"]), "not JSON"), (Reply(['{"1": ["You'], ending="length"), "cut off")]
)
def test_a_garbled_reading_keeps_the_artifact_and_is_tried_until_it_shows_as_failed(
    app, server, lived, lives_in, bad, cause
):
    reads_as(server, bad)
    lived(lives_in("Leeds"))
    for _ in range(6):
        app.jobs.work()
    (failed,) = [job for job in app.jobs.list() if job.state == "failed"]
    assert cause in failed.error
    assert app.memory.recall("Leeds").ranked[0].id.startswith("S1")
    del server.usual
    assert not app.jobs.work().problems
    assert texts(app) == ["You live in Leeds."]


def test_yesterday_counts_from_the_messages_own_date(app, clock, reads):
    clock.now = clock.now.replace(hour=23, minute=50)
    app.chat.say(reads("I saw the dentist yesterday", "You saw the dentist yesterday. (health)"))
    app.chat.close(wait=False)
    clock.advance(days=7)
    app.jobs.work()
    assert [c.day for c in app.claims.list()] == [date(2026, 3, 2)]


def test_the_note_tool_suggests_only_what_the_user_said(app, server):
    server.script(call("note_fact", fact="The user owns a yacht"), call("note_fact", fact="Mornings are hard"), "Ok.")
    app.chat.say("Mornings are so hard.")
    assert [(c.text, c.status) for c in app.claims.list(statuses=None)] == [("Mornings are so hard.", "suggested")]

from datetime import date

import pytest

from tests.scripted import Reply, call


def texts(app, **which):
    return [claim.text for claim in app.claims.list(**which)]


def reads_as(server, reply):
    usual = server.usual
    server.usual = lambda body: reply if "named" in body.get("format", {}).get("properties", {}) else usual(body)


def lines_read(server):
    asked = (body for body in server.chats if "named" in body.get("format", {}).get("properties", {}))
    return [body["messages"][-1]["content"] for body in asked]


@pytest.mark.parametrize(
    "text",
    [
        "Here is what my tutor sent:\nTutor: I live in Bergen.",
        "is this a scam\n\nDear friend,\nI live in Bergen.\nYours,\nAl",
        "look:\nDear friend,\nI live in Bergen.\nYours,\nAl",
        "look:\n> I live in Bergen.",
        "look:\n" + "I live in Bergen. " * 50,
        "> I live in Bergen.\nwhat a thing to say",
        "[10:02] Sam: I live in Bergen.\n[10:03] Jo: nice",
    ],
)
def test_pasted_text_is_not_read_for_facts(server, lived, text):
    server.chooses = lambda body: "heading" if "heading" in body["format"]["enum"] else body["format"]["enum"][0]
    lived("I play the oboe.", text)
    assert "oboe" in lines_read(server)[0]
    assert "Bergen" not in "".join(lines_read(server))


@pytest.mark.parametrize("opening", ["Some news:\n", "Hello.\nKurzes Update:\n\n", "近況：\r\n"])
@pytest.mark.parametrize(
    ("answer", "size", "stored"),
    [("heading", 8e9, ["current"]), ("heading", 2e9, ["suggested"]), ("request", 8e9, []), ("author", 2e9, [])],
)
def test_the_model_says_whose_words_stand_beneath_a_colon(app, server, lived, reads, opening, answer, size, stored):
    server.models["chat"]["weights"] = int(size)
    server.chooses = lambda body: answer if answer in body["format"]["enum"] else body["format"]["enum"][0]
    lived(opening + reads("I live in Bergen.", "You live in Bergen. (identity)"))
    assert [claim.status for claim in app.claims.list(statuses=None)] == stored


def test_a_game_and_a_passing_remark_give_no_claims(app, lived, reads):
    role = reads("I am Thrain.", "You are Thrain. (pretend)")
    axe = reads("My axe is Widow.", "Your axe is Widow. (other)")
    lived(f"{role} {axe}", "so tired", reads("im 31", "You are 31. (identity)"))
    assert texts(app, statuses=None) == ["You are 31."]


def test_a_long_message_is_read_in_parts_to_its_end(app, server, lived, reads):
    last = reads("My locker is number 77.", "Your locker is number 77. (other)")
    lived(" ".join([*(f"On day {day} it rained on the allotment." for day in range(30)), last]))
    assert len(lines_read(server)) == 4
    assert texts(app) == ["Your locker is number 77."]


def test_greetings_are_not_read(app, server, lived):
    lived(*["hey", "ok thanks"] * 15)
    assert app.claims.list(statuses=None) == lines_read(server) == []


def test_a_german_fact_about_the_sister_is_hers(app, server, lived, reads):
    lived(
        reads(
            "Meine Schwester hat seit einem Jahr Diabetes.",
            "Deine Schwester hat Diabetes. (health)",
            people=[": Schwester"],
        )
    )
    assert "Message (German)" in lines_read(server)[0]
    assert [(c.subject, c.topic, c.status) for c in app.claims.list()] == [("sister", "health", "current")]


@pytest.mark.parametrize(
    ("bad", "cause"), [(Reply(["not json"]), "not JSON"), (Reply(['{"facts": ["You'], ending="length"), "cut off")]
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


@pytest.mark.parametrize(
    ("asked", "said", "written", "status"),
    [
        ("Go on.", "moved to NYC", "You live in New York.", "current"),
        ("Go on.", "two kids", "You have 2 children.", "current"),
        ("Go on.", "im veggie", "You are a vegetarian.", "current"),
        ("Go on.", "earn 42k", "You earn 42,000.", "current"),
        ("Are you still at Tarn Hospital?", "yes, since 2019", "You work at Tarn Hospital since 2019.", "current"),
        ("Go on.", "hey so im dana, 38", "You are 39.", "suggested"),
        ("So your rent is 4500.", "its a lot", "Your rent is 4500.", "suggested"),
        ("Go on.", "got a gecko", "Your partner is Ines.", "suggested"),
    ],
)
def test_code_checks_only_whose_figures_and_names_they_are(app, server, lived, reads, asked, said, written, status):
    server.script(asked)
    lived("Guess what", reads(said, f"{written} (other)"))
    assert f"Assistant: {asked}\nMessage" in lines_read(server)[-1]
    assert [(each.text, each.status) for each in app.claims.list(statuses=None)] == [(written, status)]


def test_two_people_may_share_a_first_name(app, server, lived, reads):
    lived(reads("my sister Priya is a vet", "Your sister Priya is a vet. (people)", people=["Priya: sister"]))
    lived(reads("Priya from work cycles", "Your colleague Priya cycles. (people)", people=["Priya: colleague"]))
    lived(reads("Priya from work got promoted", "Your colleague Priya was promoted. (people)"))
    assert "People: Priya: sister; Priya: colleague" in lines_read(server)[-1]
    assert {each.role: each.claims for each in app.claims.subjects()} == {"": 0, "sister": 1, "colleague": 2}


@pytest.mark.parametrize(("said", "stored"), [("do i need a visa for japan", []), ("yes exactly", ["suggested"])])
def test_a_question_gives_no_fact_from_the_assistants_lines(app, server, lived, reads, said, stored):
    server.models["chat"]["weights"] = 2_500_000_000
    server.script("So you have 2,900 left in savings?")
    lived("money is tight", reads(said, "You have 2,900 left in savings. (other)"))
    assert [claim.status for claim in app.claims.list(statuses=None)] == stored

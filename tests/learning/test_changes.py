from datetime import date
from itertools import permutations

import pytest

from companion import Companion
from tests.scripted import Reply, call


def statuses(app):
    return {claim.text: claim.status for claim in app.claims.list(statuses=None)}


@pytest.mark.parametrize("order", list(permutations(["S1", "S2", "S3"])))
def test_what_holds_follows_when_it_was_said_and_not_when_it_was_distilled(app, history, lives_in, order):
    history(("2024-03-01", lives_in("Oslo")), ("2024-06-01", lives_in("Porto")), ("2023-01-01", lives_in("Leeds")))
    for ref in order:
        app.sessions.distil_again(ref)
        assert not app.jobs.work().problems
    assert {c.text: (c.status, c.held_from, c.held_to) for c in app.claims.list(statuses=None)} == {
        "You live in Leeds.": ("superseded", date(2023, 1, 1), date(2024, 3, 1)),
        "You live in Oslo.": ("superseded", date(2024, 3, 1), date(2024, 6, 1)),
        "You live in Porto.": ("current", date(2024, 6, 1), None),
    }


def test_the_case_has_the_current_value_beside_the_one_it_replaced_and_the_rest_when_asked(app, lived, lives_in):
    for town in ("Leeds", "Oslo", "Porto"):
        lived(lives_in(town))
    now = app.memory.recall("Where do I live?").text
    assert '"I live in Porto." (this is true now)' in now
    assert '"I live in Oslo." (no longer true since 5 March 2026)' in now
    assert "Leeds" not in now
    assert "I live in Leeds" in app.memory.recall("Where did I live before?").text


def test_a_sentence_that_is_partly_true_stays_in_the_portrait_and_says_so(app, lived, reads, lives_in):
    lived(reads("im dana, i live in leeds", "Your name is Dana. (identity)", "You live in Leeds. (identity)"))
    lived(lives_in("York"))
    assert "im dana, i live in leeds [partly out of date]" in app.memory.portrait().text
    assert "this part is not true now: You live in Leeds." in app.memory.recall("do i live in leeds?").text


def test_moving_back_makes_the_old_claim_current_again(app, lived, lives_in):
    for town in ("Leeds", "Oslo", "Leeds"):
        lived(lives_in(town))
    (back,) = app.claims.list()
    assert (back.id, back.held_from, len(back.evidence)) == ("C1", date(2026, 3, 5), 2)


def test_forgetting_a_value_brings_back_no_older_one_but_the_last(app, lived, lives_in):
    for town in ("Leeds", "Oslo", "Porto"):
        lived(lives_in(town))
    app.memory.forget("S2")
    assert [c.text for c in app.claims.list()] == ["You live in Porto."]
    app.memory.forget("S3")
    assert [c.text for c in app.claims.list()] == ["You live in Leeds."]


def test_a_doubt_is_open_until_the_user_settles_it(app, server, lived, reads):
    server.kinds["eat"], server.models["chat"]["weights"] = "diet", 2e9
    app._rt.server.reset()
    lived(reads("i eat fish", "You eat fish. (health)"))
    lived(reads("i eat kosher", "You eat kosher. (health)"))
    assert app.memory.waiting().conflicts == 2
    assert "i eat fish" in app.memory.portrait().text
    app.claims.accept("C2")
    assert statuses(app) == {"You eat fish.": "retracted", "You eat kosher.": "current"}


def test_the_user_can_say_that_both_hold_and_distilling_again_respects_it(app, lived, lives_in):
    lived(lives_in("Leeds"))
    lived(lives_in("Oslo"))
    app.claims.still_true("C1")
    app.sessions.distil_again("S2")
    app.jobs.work()
    assert set(statuses(app).values()) == {"current"}


def test_a_correction_in_the_chat_has_a_receipt_before_the_session_ends_and_can_be_undone(app, server, lived, reads):
    server.kinds["Maya"] = "age"
    lived(reads("maya is 7", "Maya is 7. (people)", people=["Maya: daughter"]))
    app.chat.say(reads("no wait maya is 8", "Maya is 8. (people)"))
    chat = server.chats[-1]
    app.jobs.work()
    reading = next(body for body in server.chats[::-1] if "named" in body.get("format", {}).get("properties", {}))
    assert (reading["messages"][0], reading["tools"]) == (chat["messages"][0], chat["tools"])
    (receipt,) = app.sessions.open("S2").messages[0].receipts
    assert (receipt.label, receipt.text) == ("Updated", "Maya is 8.")
    app.claims.reject(receipt.id)
    app.chat.close()
    assert [c.text for c in app.claims.list()] == ["Maya is 7."]


def test_what_is_remembered_at_once_supersedes_when_it_is_read(app, lived, reads, lives_in):
    lived(lives_in("Leeds"))
    lived(reads("Remember that I live in Oslo.", "You live in Oslo. (identity)"))
    assert [(c.text, c.pinned) for c in app.claims.list()] == [("I live in Oslo.", True)]
    lived(lives_in("Porto"))
    assert [(c.text, c.pinned) for c in app.claims.list()] == [("You live in Porto.", True)]


def test_changes_go_through_an_archive(app, lived, lives_in, tmp_path):
    lived(lives_in("Leeds"))
    lived(lives_in("Oslo"))
    app.archive.export(tmp_path / "out.zip")
    with Companion(tmp_path / "other") as other:
        other.archive.import_file(tmp_path / "out.zip")
        other.claims.reject("C2")
        assert [c.text for c in other.claims.list()] == ["You live in Leeds."]


def test_a_change_that_shares_no_word_with_the_old_claim_is_read_before_the_session_ends(app, lived, lives_in):
    app.settings.update(embed_model="embed")
    lived(lives_in("Leeds"))
    reply = app.chat.say("we moved to york last week").reply
    assert not reply.sources
    assert [job.subject for job in app.jobs.list() if job.kind == "claims"] == ["S2.1"]


@pytest.fixture
def reads_as(server, lived):
    """Hold a session of one sentence, of which the model makes this fact."""

    def live(sentence, fact, does="", topic="health"):
        server.facts[sentence] = [{"fact": fact, "topic": topic, "who": ""} | ({"does": does} if does else {})]
        server.fact = lambda written, _: written
        lived(sentence)

    return live


@pytest.mark.parametrize(
    ("first", "then", "fact"),
    [
        ("You are allergic to nuts.", "Ik heb geen allergie voor noten", "Je hebt geen notenallergie."),
        ("You are allergic to nuts.", "У меня нет аллергии на орехи", "У тебя нет аллергии на орехи."),
        ("You take sertraline.", "switched to citalopram", "You take citalopram."),
        ("You take 50 mg.", "its 100 now", "You take 100 mg."),
        ("You have two children.", "make that three", "You have 3 children."),
    ],
)
def test_what_the_model_reads_as_a_change_is_one(app, reads_as, first, then, fact):
    reads_as(first.lower(), first)
    reads_as(then, fact, "replaces A")
    assert statuses(app) == {first: "superseded", fact: "current"}


@pytest.mark.parametrize(
    ("fact", "second_opinion", "found"),
    [
        ("You do take 50 mg.", "yes", [("current", 2)]),
        ("You don't take 50 mg.", "no", [("disputed", 1), ("disputed", 1)]),
        ("You take 100 mg.", "yes", [("disputed", 1), ("disputed", 1)]),
    ],
)
def test_a_repeat_adds_evidence_only_if_nothing_speaks_against_it(app, server, reads_as, fact, second_opinion, found):
    reads_as("i take 50 mg", "You take 50 mg.")
    server.compares = second_opinion
    reads_as(fact.lower(), fact, "repeats A")
    assert [(each.status, len(each.evidence)) for each in app.claims.list()] == found


def test_a_change_within_one_long_session_counts(app, lived, lives_in):
    lived(lives_in("Leeds"), "One. Two. Three. Four. Five. Six. Seven.", lives_in("Oslo"))
    assert [c.text for c in app.claims.list()] == ["You live in Oslo."]


def test_a_model_with_tools_corrects_a_fact_at_once(app, server, lived, lives_in, no_portrait):
    lived(lives_in("Leeds"))
    server.script(call("search_memory", query="live"), call("correct_fact", id="C1", text="wohne in Oslo"), "Gut.")
    (receipt,) = app.chat.say("falsch, ich wohne in Oslo").message.receipts
    assert "Fact C1: You live in Leeds." in server.last_prompt
    assert (receipt.label, [c.text for c in app.claims.list()]) == ("Updated", ["wohne in Oslo"])


def test_a_change_that_a_small_model_notes_as_one_more_fact_is_put_to_the_user(app, server, lived, reads):
    server.models["chat"]["weights"] = 2_500_000_000
    usual = server.usual
    server.usual = lambda body: Reply(['"Yes"']) if "contradict" in body["messages"][-1]["content"] else usual(body)
    lived(reads("got 4 grandkids", "You have four grandchildren. (people)"))
    lived(reads("another of the grandkids arrived", "You have five grandchildren. (people)"))
    assert statuses(app) == {"You have four grandchildren.": "disputed", "You have five grandchildren.": "disputed"}


def test_a_small_model_that_writes_out_what_it_was_shown_reads_the_message_again_alone(app, server, lived, reads):
    server.models["chat"]["weights"] = 2_500_000_000
    lived(reads("i swim on mondays", "You swim on Mondays. (tastes)"))
    usual = server.usual
    copy = Reply(['{"facts": [{"fact": "You swim on Mondays.", "topic": "tastes", "does": "replaces A"}]}'])
    server.usual = lambda body: copy if body["messages"][-1]["content"].startswith("Known:") else usual(body)
    lived(reads("took up fishing, rods are dear", "You fish. (tastes)"))
    assert statuses(app) == {"You swim on Mondays.": "current", "You fish.": "current"}


@pytest.mark.parametrize(("second_look", "learnt"), [("Real", {"You wear glasses.": "current"}), ("Playing", {})])
def test_a_small_model_is_asked_again_before_a_message_counts_as_pretence(app, server, reads_as, second_look, learnt):
    server.models["chat"]["weights"] = 2_500_000_000
    usual = server.usual
    server.usual = lambda body: Reply([f'"{second_look}"']) if "Quoting" in str(body.get("format")) else usual(body)
    reads_as("i wear glasses, blind as a bat", "You wear glasses.", topic="pretend")
    assert statuses(app) == learnt

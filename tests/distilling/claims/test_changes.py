from datetime import date
from itertools import permutations

import pytest

from companion import Companion


def statuses(app):
    return {claim.text: claim.status for claim in app.claims.list(statuses=None)}


@pytest.mark.parametrize(
    ("earlier", "later", "kinds", "status"),
    [
        ("You like drinking cider", "You don't like cider anymore", ("liking", "liking"), "superseded"),
        ("Your favourite colour is teal", "Your new favourite colour is ochre", ("favourite",) * 2, "superseded"),
        ("You work at Channel 4", "You work at Channel 5 now", ("employer", "employer"), "superseded"),
        ("Your comps are on Oct 6", "Your comps moved to Dec 15", ("other", "other"), "superseded"),
        ("You play squash", "You gave up squash", ("hobby", "ended"), "superseded"),
        ("Your favourite film is Alien", "Your favourite food is Ramen", ("favourite", "liking"), "current"),
        ("Leo can't have eggs", "Leo can't have sesame", ("allergy", "allergy"), "current"),
        ("Your rabbit is called Clover", "Your rabbit is called Hazel", ("pet", "pet"), "current"),
        ("You live in Leeds", "You live in a flat", ("home", "home"), "current"),
        ("You live in Leeds", "You work in Leeds", ("home", "employer"), "current"),
        ("You eat fish", "You eat kosher", ("diet", "diet"), "disputed"),
        ("You have asthma", "You don't have asthma", ("health", "health"), "disputed"),
    ],
)
def test_what_the_two_are_about_decides_and_not_the_models_word(
    app, server, lived, reads, earlier, later, kinds, status
):
    server.kinds = dict(zip((later, earlier), reversed(kinds), strict=True))
    for text in (earlier, later):
        lived(reads(text.lower(), f"{text}. (other)"))
    assert statuses(app)[f"{earlier}."] == status
    assert statuses(app)[f"{later}."] == ("disputed" if status == "disputed" else "current")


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


def test_a_change_within_one_session_counts(app, lived, lives_in):
    lived(lives_in("Leeds"), lives_in("Oslo"))
    assert [c.text for c in app.claims.list()] == ["You live in Oslo."]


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


def test_a_repeat_adds_evidence_and_more_detail_takes_the_place_of_less(app, lived, reads):
    lived(reads("i swim", "You swim. (tastes)"))
    lived(reads("yeah i do swim", "You do swim. (tastes)"))
    lived(reads("i swim on mondays", "You swim on Mondays. (tastes)"))
    assert [(c.text, len(c.evidence), c.replaced_by) for c in app.claims.list()] == [
        ("You swim.", 2, "C2"),
        ("You swim on Mondays.", 1, None),
    ]


def test_a_doubt_is_open_until_the_user_settles_it(app, server, lived, reads):
    server.kinds["eat"] = "diet"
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
    reading = next(body for body in server.chats[::-1] if "people" in body.get("format", {}).get("properties", {}))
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


@pytest.mark.parametrize(
    ("earlier", "later", "kinds", "status"),
    [
        (
            "rent is 1100: Your monthly rent is 1100.",
            "rent up to 1250: The rent rose to 1250.",
            "amount amount",
            "superseded",
        ),
        ("dentist on 4 may: Your dentist is on 4 May.", "vet on 9 may: Your vet is on 9 May.", "date date", "current"),
        ("i ride a vespa: You ride a Vespa.", "sold the vespa: You sold your Vespa.", "vehicle ended", "superseded"),
        (
            "i love coffee: You enjoy coffee.",
            "i dont like coffee: You don't like coffee.",
            "liking liking",
            "superseded",
        ),
        ("i like olives: You like olives.", "i dont like figs: You don't like figs.", "liking liking", "current"),
    ],
)
def test_the_users_own_words_tell_whether_it_is_the_same_thing(
    app, server, lived, reads, earlier, later, kinds, status
):
    for told, kind in zip((earlier, later), kinds.split(), strict=True):
        said, claim = told.split(": ")
        server.kinds[claim] = kind
        lived(reads(said, f"{claim} (other)"))
    assert app.claims.list(statuses=None)[0].status == status


def test_a_second_job_told_in_the_same_session_retires_nothing(app, server, lived, reads):
    server.kinds = {"Tesco": "employer", "Aldi": "employer"}
    lived(reads("i work at tesco", "You work at Tesco. (work)"), reads("i work at aldi", "You work at Aldi. (work)"))
    assert set(statuses(app).values()) == {"disputed"}


def test_a_change_that_shares_no_word_with_the_old_claim_is_read_before_the_session_ends(app, lived, lives_in):
    app.settings.update(embed_model="embed")
    lived(lives_in("Leeds"))
    reply = app.chat.say("we moved to york last week").reply
    assert not reply.sources
    assert [job.subject for job in app.jobs.list() if job.kind == "claims"] == ["S2.1"]


def test_two_bills_that_share_their_words_are_put_to_the_user(app, server, lived, reads):
    server.kinds["insurance"] = "amount"
    lived(reads("car insurance is 60 a month", "Your car insurance is 60 a month. (other)"))
    lived(reads("pet insurance is 25 a month", "Your pet insurance is 25 a month. (other)"))
    assert set(statuses(app).values()) == {"disputed"}

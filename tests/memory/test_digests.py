import pytest

from companion.errors import InvalidInput
from tests.scripted import notes


@pytest.fixture
def week(app, server, lived, clock):
    lived("We adopted a greyhound.")
    lived("The greyhound ate my shoes.")
    clock.advance(days=7)
    server.script(notes(summary="The user adopted a greyhound, which ate shoes. Then they won the lottery."))
    app.jobs.work()


def test_a_period_is_written_once_it_is_over_and_keeps_to_its_artifacts(app, week):
    digest = app.sessions.show("D2026-03-W2")
    assert (digest.text, digest.written) == ("The user adopted a greyhound, which ate shoes.", True)
    assert not app.sessions.show("D2026-03").written
    assert [year.children for year in app.sessions.story()] == [("D2026-03",)]


def test_a_digest_is_written_again_when_an_artifact_changes(app, server, week):
    app.sessions.correct("S2", {"summary": "The greyhound ate a slipper."})
    assert "ate shoes" not in app.sessions.show("D2026-03-W2").text
    app.jobs.work()
    assert "slipper" in server.last_prompt
    assert app.sessions.show("D2026-03-W2").written


def test_corrections_outlast_automatic_passes(app, server, week):
    app.sessions.correct("d2026-03-w2", {"summary": "The week of the dog."})
    app.sessions.correct("S1", {"title": "Pilot arrives", "patterns": "Walks at six\nFeeds at seven"})
    app.sessions.distil_again("S1")
    server.script(notes(summary="The user adopted a greyhound at last."))
    app.jobs.work()
    artifact = app.sessions.open("S1").artifact
    assert (artifact.title, artifact.version, artifact.edited) == ("Pilot arrives", 3, True)
    assert artifact.summary == "The user adopted a greyhound at last."
    assert {field.name: field.value for field in artifact.fields}["patterns"] == ("Walks at six", "Feeds at seven")
    assert app.sessions.show("D2026-03-W2").text == "The week of the dog."
    with pytest.raises(InvalidInput, match="no field"):
        app.sessions.correct("S1", {"quotes": "I never said this."})


def test_a_long_period_is_written_from_its_childrens_digests_within_the_window(app, server, history):
    app.settings.update(context_tokens=2048)
    history(
        *(
            (f"2024-{month:02}-{day:02}", "We walked 1234567890 steps, then 2345678901 and 3456789012.")
            for month in (1, 2, 3)
            for day in range(1, 29, 2)
        )
    )
    app.sessions.distil_backlog()
    assert not app.jobs.work().problems
    assert app.sessions.show("D2024").written
    assert "\nJanuary 2024: " in server.last_prompt


def test_old_imports_wait_for_the_user_and_say_that_they_were_read(app, history):
    history(("2020-01-05", "I keep bees."), ("2020-02-05", "The bees swarmed."), ("2026-03-01", "I sold honey."))
    app.jobs.work()
    assert [session.state for session in app.sessions.list()] == ["closed", "closed", "distilled"]
    backlog = app.sessions.backlog()
    assert (backlog.sessions, backlog.in_words) == (2, "about 1 minute")
    assert app.sessions.distil_backlog() == 2
    app.jobs.work()
    assert app.sessions.backlog().sessions == 0
    assert not app.sessions.open("S1").artifact.by_participant
    assert "[S1], imported:" in app.memory.catalogue().text


def test_a_named_old_session_keeps_a_line_in_the_catalogue(app, lived):
    app.sessions.rename(lived("We got married today."), "The wedding")
    for number in range(45):
        app.chat.say(f"Shopping list {number}")
        app.chat.close(wait=False)
    assert '[S1]: "The wedding". The user said: "We got married today."' in app.memory.catalogue().text

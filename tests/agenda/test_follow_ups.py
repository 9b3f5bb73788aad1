import pytest

from tests.scripted import notes


@pytest.fixture
def interview(server, lived):
    server.script("Good luck!", notes(follow_ups=["The interview at the museum"]))
    lived("I have an interview at the museum on Friday.")


def states(app):
    return [each.state for each in app.follow_ups.list(closed_too=True)]


def test_a_question_about_the_past_sets_no_reminder(app):
    assert app.chat.say("Remind me what I said to Ana on Friday.").message.receipts == ()


def test_a_follow_up_is_raised_once_when_it_is_due_and_closes_when_answered(
    app, server, clock, interview, last_message
):
    assert app.follow_ups.list()[0].due.isoformat() == "2026-03-06T09:00:00+01:00"
    app.chat.say("Hi")
    assert "museum" not in last_message()
    assert "Still open" in server.last_prompt
    app.chat.close()
    clock.advance(days=3)
    assert app.follow_ups.take_due() == []
    app.chat.say("Hi")
    assert ("museum" in last_message(), states(app)) == (True, ["raised"])
    app.chat.say("They offered me the post.")
    assert states(app) == ["answered"]
    app.sessions.distil_again("S1")
    server.script(notes(follow_ups=["Ask about the museum interview"]))
    app.jobs.work()
    assert states(app) == ["answered"]


def test_it_closes_when_the_user_brings_it_up_first(app, clock, interview):
    clock.advance(days=3)
    app.chat.say("The museum interview went well.")
    assert states(app) == ["answered"]


def test_it_can_be_dismissed_and_goes_stale(app, server, clock, interview):
    app.chat.say("Remind me to buy stamps.")
    app.follow_ups.close("f2")
    clock.advance(days=40)
    app.jobs.work()
    assert states(app) == ["stale", "dismissed"]
    app.chat.say("Hi")
    assert "Still open" not in server.last_prompt


def test_a_time_alone_is_no_thread(app, server):
    server.script("Good luck!", notes(follow_ups=["Friday 9 AM", "The interview at the museum"]))
    app.chat.say("I have an interview at the museum on Friday at 9 AM, and I am nervous about the questions.")
    app.chat.close()
    assert [each.text for each in app.follow_ups.list()] == ["The interview at the museum"]

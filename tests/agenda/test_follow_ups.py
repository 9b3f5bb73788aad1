from datetime import datetime

import pytest

from companion.events import RemindersDue
from companion.text import future
from tests.scripted import notes


@pytest.fixture
def interview(server, lived):
    server.script("Good luck!", notes(follow_ups=["The interview at the museum"]))
    lived("I have an interview at the museum on Friday.")


def states(app):
    return [each.state for each in app.follow_ups.list(closed_too=True)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("on Friday", "2026-03-06T09:00"),
        ("on Tuesday at 5", "2026-03-10T17:00"),
        ("tomorrow evening", "2026-03-04T18:00"),
        ("in 20 minutes", "2026-03-03T09:20"),
        ("in two weeks", "2026-03-17T09:00"),
        ("at 8:30am", "2026-03-04T08:30"),
        ("on 1 February", "2027-02-01T09:00"),
        ("on the 31st", "2026-03-31T09:00"),
        ("on 31 February", None),
        ("some time", None),
    ],
)
def test_coming_times_are_read(clock, text, expected):
    assert future.moment(text, clock()) == (expected and datetime.fromisoformat(f"{expected}+01:00"))


def test_a_reminder_notifies_once_even_after_a_long_absence(app, clock):
    (receipt,) = app.chat.say("Remind me on Friday to call the vet.").message.receipts
    assert receipt.label == "Reminder set for Fri 06 Mar, 09:00"
    assert app.follow_ups.take_due() == []
    heard = []
    app.events.subscribe(heard.append)
    clock.advance(days=90)
    app.jobs.work()
    assert RemindersDue() in heard
    assert [each.text for each in app.follow_ups.take_due()] == ["Remind me on Friday to call the vet."]
    assert app.follow_ups.take_due() == []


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

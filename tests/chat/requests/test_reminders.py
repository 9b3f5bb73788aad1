import json

import pytest

from companion.chat.requests.reminders.intent import Intent
from companion.errors import ServerDown
from tests.scripted import Reply


def _as_read(intent):
    return {"answer": "yes"} if intent is Intent.SET else {"do": intent}


@pytest.fixture
def says(app, server):
    """Say something, with the model reading it as given. Returns the reply."""

    def say(text, *readings):
        server.script(*(json.dumps(_as_read(each) if isinstance(each, Intent) else each) for each in readings))
        reply = app.chat.say(text).reply.text
        assert not server.replies
        return reply

    return say


def standing(app):
    return [(each.text, each.due and f"{each.due:%a %H:%M}") for each in app.follow_ups.list()]


def test_the_receipt_is_written_from_what_was_stored(app, says):
    reply = says("remind me to take my *tablets* every day at 8am", {"task": "take my tablets", "when": "8am"})
    assert reply == r"I'll remind you: **take my \*tablets\***, on Wednesday 4 March 2026 at 08:00, and then every day."
    (receipt,) = app.chat.thread()[0].receipts
    assert (receipt.label, receipt.repeats) == ("Reminder set for Wed 04 Mar, 08:00, repeats", "FREQ=DAILY")


@pytest.mark.parametrize(
    ("text", "task", "when", "stored"),
    [
        ("remind me tomorrow to book a table for Saturday", "book a table for Saturday", "tomorrow", "Wed 09:00"),
        ("remind me to buy 2 pints at 5", "buy 2 pints", "at 5", "Tue 17:00"),
        ("remind me tomorow at 8 p.m. to take the pill", "take the pill", "tomorrow at 8 p.m.", "Wed 20:00"),
        ("remind me at 4 to call Jo", "call Jo", "at 4 on Friday", "Tue 16:00"),
        ("remind me friday at 4 to call Jo", "call Jo", "friday", "Fri 16:00"),
    ],
)
def test_only_the_users_own_words_decide_the_time(app, says, text, task, when, stored):
    says(text, {"task": task, "when": when})
    assert standing(app) == [(task, stored)]


@pytest.mark.parametrize(
    ("text", "task", "when", "stored"),
    [
        ("remind me tomorrow to book a table for 4", "book a table", "tomorrow", ("book a table for 4", "Wed 09:00")),
        ("remind me on friday about our trip, ta", "trip", "on friday", ("our trip", "Fri 09:00")),
        ("remind me at 5 to put the oven on", "put the oven", "at 5", ("put the oven on", "Tue 17:00")),
        ("remind me about the 7pm film at 6", "film", "7pm", ("the 7pm film", "Tue 18:00")),
        ("remind me to do the daily quiz at 4", "do the daily quiz", "daily at 4", ("do the daily quiz", "Tue 16:00")),
        ("erinnere mich morgen, dass ich brot kaufe", "kaufe", "morgen", ("ich brot kaufe", "Wed 09:00")),
        ("remind me fri 8pm quiz night", "quiz", "fri 8pm", ("quiz night", "Fri 20:00")),
        ("remind me in half an hr to stir", "stir", "half an hr", ("stir", "Tue 09:30")),
        ("remind me friday 4pm: the vet", "the vet", "friday 4pm", ("the vet", "Fri 16:00")),
        ("remind me to shop on friday for sundays lunch", "shop", "friday for sundays lunch", ("shop", "Fri 09:00")),
        ("parking ends at 4 and remind me at 3 to go back", "parking", "at 3", ("go back", "Tue 15:00")),
        ("its due on the 20th, remind me on the 13th to book it", "book", "on the 20th", ("book it", "Fri 09:00")),
    ],
)
def test_a_careless_copy_is_mended_from_the_message(app, says, text, task, when, stored):
    says(text, {"task": task, "when": when})
    assert standing(app) == [stored]
    assert app.follow_ups.list()[0].due.day < 14


def test_a_garbled_reading_falls_back_on_the_plain_words(app, server):
    server.script("no JSON here")
    app.chat.say("Remind me on Friday to call the vet.")
    assert standing(app) == [("call the vet", "Fri 09:00")]


def test_german_gets_a_german_receipt(says):
    reply = says("Erinnere mich am Freitag um 15 Uhr an den Zahnarzt", {"task": "Zahnarzt", "when": "Freitag 15 Uhr"})
    assert reply == "Ich erinnere dich: **den Zahnarzt**, am Freitag, 6. März 2026 um 15:00 Uhr."


@pytest.mark.parametrize(
    ("when", "question", "answer", "stored"),
    [
        ("", "When should it ring?", "friday at 5", "Fri 17:00"),
        ("tomorrow at 7", "Is that 07:00 or 19:00?", "pm", "Wed 19:00"),
        ("tomorrow at 7", "Is that 07:00 or 19:00?", "in the morning", "Wed 07:00"),
        ("tomorrow at 7", "Is that 07:00 or 19:00?", "19:00", "Wed 19:00"),
        ("when i get home", "I can't tell when “when i get home” is", "6pm", "Tue 18:00"),
    ],
)
def test_an_unclear_time_is_asked_for(app, says, when, question, answer, stored):
    assert question in says(f"remind me to buy stamps {when}", {"task": "buy stamps", "when": when})
    assert standing(app) == [("buy stamps", None)]
    assert says(answer).startswith("I'll remind you")
    assert standing(app) == [("buy stamps", stored)]


def test_a_move_has_a_receipt_and_can_be_undone(app, says):
    app.follow_ups.add("ring the gp", "friday at 9")
    assert "Friday 6 March 2026 at 10:00" in says("move the gp reminder to 10", Intent.MOVE)
    assert app.chat.thread()[0].receipts[0].label == "Reminder now Fri 06 Mar, 10:00"
    app.follow_ups.undo("F1")
    assert (standing(app), app.chat.thread()[0].receipts) == ([("ring the gp", "Fri 09:00")], ())


def test_the_one_of_the_gp_one_is_no_hour(app, says):
    app.follow_ups.add("ring the gp", "friday at 9")
    says("move the gp one to 10", Intent.MOVE)
    assert standing(app) == [("ring the gp", "Fri 10:00")]


def test_talk_of_a_reminder_sets_none(app, says):
    says("my boss sent a reminder about friday", Intent.SET, {"task": "sent a reminder", "when": "friday"})
    assert not standing(app)


def test_a_move_without_a_time_asks_for_one(app, says):
    app.follow_ups.add("haircut", "friday at 9")
    assert says("move the haircut", Intent.MOVE, {"to": ""}).endswith("When should it ring?")
    says("sunday at 11")
    assert standing(app) == [("haircut", "Sun 11:00")]


@pytest.mark.parametrize("text", ["change the gp one from 9 to quarter to 11", "the gp should be 10:45 not 9"])
def test_of_an_old_and_a_new_time_the_new_one_counts(app, says, text):
    app.follow_ups.add("ring the gp", "friday at 9")
    says(text, Intent.MOVE)
    assert standing(app) == [("ring the gp", "Fri 10:45")]


def test_a_correction_means_the_reminder_that_was_just_set(app, says):
    app.follow_ups.add("ring the gp", "friday at 9")
    says("remind me of the dentist tomorrow at 3pm", Intent.SET, {"task": "the dentist", "when": "tomorrow at 3pm"})
    says("no wait, its thursday", Intent.MOVE)
    assert standing(app) == [("ring the gp", "Fri 09:00"), ("the dentist", "Thu 15:00")]


@pytest.mark.parametrize("answer", ["the plumber one", "2", "the second one", "saturday"])
def test_where_two_could_be_meant_it_asks_which(app, says, answer):
    app.follow_ups.add("call mum", "friday")
    app.follow_ups.add("call the plumber", "saturday")
    assert says("cancel the call reminder", Intent.CANCEL).startswith("Which one")
    assert len(standing(app)) == 2
    assert says(answer) == "Cancelled: **call the plumber**."
    assert standing(app) == [("call mum", "Fri 09:00")]


def test_finishing_by_talking_leaves_the_series(app, says):
    app.follow_ups.add("take my tablets", "every day at 10am")
    assert "The next is on Wednesday" in says("took my tablets", Intent.FINISH)


def test_answering_again_does_nothing_twice(app, says):
    app.follow_ups.add("dentist", "friday at 3pm")
    says("push the dentist back an hour", Intent.MOVE)
    app.chat.regenerate("S1.2")
    assert standing(app) == [("dentist", "Fri 16:00")]


def test_the_week_is_told_from_reminders_and_plans(app, says, lived):
    lived("The dentist is on thursday. I retired on Friday.", "Jon comes on 20 March.")
    app.follow_ups.add("put the bins out", "every friday at 7pm")
    assert says("whats on this week?") == (
        "**Thursday 5 March 2026**\n- “The dentist is on thursday.” (mentioned, and won't ring)\n\n"
        "**Friday 6 March 2026**\n- 19:00 put the bins out, every Friday"
    )


def test_a_plan_is_given_with_its_day_and_then_as_past(app, clock, lived):
    lived("The dentist is on thursday.")
    assert "[that is on 5 March 2026]" in app.memory.portrait().text
    clock.advance(days=3)
    assert app.follow_ups.take_due() == app.follow_ups.plans() == []
    assert "[that was on 5 March 2026, which is past]" in app.memory.portrait().text


def test_a_recalled_plan_that_is_past_says_so(app, clock, lived, no_portrait):
    lived("The dentist is on thursday.")
    clock.advance(days=9)
    assert "that was on 5 March 2026, which is past" in app.memory.recall("When is my dentist appointment?").text


@pytest.mark.parametrize(
    "text", ["Hi all,\nPlease remind me on Friday to pay.\nThanks", "> remind me at 5 to pay", "The bread was good."]
)
def test_pasted_text_and_ordinary_talk_set_nothing_and_cost_no_question(app, server, text):
    app.follow_ups.add("ring the gp", "friday")
    app.chat.say(text)
    assert (len(server.chats), len(standing(app))) == (1, 1)


def test_a_reply_that_promises_a_reminder_is_corrected(app, server):
    server.script("Of course, I'll remind you on Friday.")
    assert app.chat.say("The bread is due Friday.").reply.text.endswith("*No reminder was set or changed.*")
    assert app.chat.private().say("Remind me at 5 to pay.").reply.text.endswith("can't set a reminder.*")


def test_a_question_beside_the_request_is_answered_too(app, says):
    reading = {"task": "call mum", "when": "at 5"}
    reply = says("remind me at 5 to call mum. what goes well with salmon?", reading)
    assert reply.startswith("I'll remind you")
    assert reply.endswith("I see.")


def test_with_the_server_down_it_says_that_nothing_was_set(app, server):
    server.stop()
    with pytest.raises(ServerDown, match=r"^No reminder was set.*follow-ups add") as raised:
        app.chat.say("Remind me at 5 to call mum.")
    assert raised.value.was_about_a_reminder
    assert standing(app) == []


def test_forgetting_the_request_takes_the_reminder_and_its_receipts(app, home, says, server):
    says("remind me friday to ring Quillfeather clinic", {"task": "ring Quillfeather clinic", "when": "friday"})
    app.chat.close()
    says("whats on this week?")
    server.script(Reply(["Hello."]))
    app.chat.say("Hello")
    app.memory.forget("S1.1")
    assert not any(b"uillfeather" in path.read_bytes() for path in home.rglob("*") if path.is_file())

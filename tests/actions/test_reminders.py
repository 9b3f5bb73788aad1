import json

import pytest

from companion.errors import ServerDown
from companion.values import Pasted
from tests.scripted import Reply, call

REMIND, CHANGE, AGENDA = "Set a reminder", "Change or cancel a reminder", "View their schedule"


@pytest.fixture
def says(app, server):
    """Say something to a guided model, which answers its questions as given. Returns the reply."""
    app.settings.update(tool_use="guided")

    def say(text, *readings):
        waiting = [each if isinstance(each, str) else {"english": "", "when": ""} | each for each in readings]
        usual = server.usual

        def answer(body):
            """A second look that isn't scripted confirms the first."""
            is_due = waiting and "format" in body and ("enum" in body["format"]) == isinstance(waiting[0], str)
            return Reply([json.dumps(waiting.pop(0))]) if is_due else usual(body)

        server.usual = answer
        reply, server.usual = app.chat.say(text).reply.text, usual
        assert not waiting
        return reply

    return say


def standing(app):
    return [(each.text, each.due and f"{each.due:%a %H:%M}") for each in app.follow_ups.list()]


def moves(task, when=""):
    return {"reminder": task, "change": "move", "when": when}


def test_the_receipt_is_written_from_what_was_stored(app, says):
    reply = says(
        "remind me to take my *tablets* every day at 8am", {"task": "take my *tablets*", "when": "every day at 8am"}
    )
    assert reply == r"I'll remind you: **take my \*tablets\***, on Wednesday 4 March 2026 at 08:00, and then every day."
    (receipt,) = app.chat.thread()[0].receipts
    assert (receipt.label, receipt.repeats) == ("Reminder set for Wed 04 Mar, 08:00, repeats", "FREQ=DAILY")


@pytest.mark.parametrize(
    ("text", "task", "when", "stored"),
    [
        ("remind me tomorrow to book a table for Saturday", "book a table for Saturday", "tomorrow", "Wed 09:00"),
        ("remind me on friday the 6th, around 10am, to post it", "post it", "the 6th", "Fri 10:00"),
        ("remind me to buy 2 pints at 5", "buy 2 pints", "at 5", "Tue 17:00"),
        ("remind me tomorow at 8 p.m. to take the pill", "take the pill", "tomorrow at 8 p.m.", "Wed 20:00"),
        ("remind me at 4 to call Jo", "call Jo", "at 4 on Friday", "Tue 16:00"),
        ("remind me friday at 4 to call Jo", "call Jo", "friday", "Fri 16:00"),
    ],
)
def test_only_the_users_own_words_decide_the_time(app, says, text, task, when, stored):
    says(text, {"task": task, "when": when})
    assert standing(app) == [(task, stored)]


def test_a_plain_request_that_the_model_passes_over_is_still_carried_out(app):
    app.chat.say("Remind me on Friday to call the vet.")
    assert standing(app) == [("call the vet", "Fri 09:00")]


def test_a_request_that_is_noticed_after_the_reply_gets_its_receipt_instead(app, server, says):
    server.script("Bien sûr, c'est noté !")
    reply = says("rappelle moi demain à 9h le véto", REMIND, {"task": "le véto", "when": "demain à 9h"})
    assert ("le véto" in reply, "c'est noté" in reply, standing(app)) == (True, False, [("le véto", "Wed 09:00")])
    first, *questions = server.chats
    assert "format" not in first
    assert all(each["messages"][: len(first["messages"])] == first["messages"] for each in questions)


def test_a_false_alarm_that_the_second_question_denies_sets_nothing(app, says):
    assert (says("dinner is on saturday at 9", REMIND, "Sharing news"), standing(app)) == ("I see.", [])


def test_german_gets_a_german_receipt(says):
    reply = says("Erinnere mich am Freitag um 15 Uhr an den Zahnarzt", {"task": "Zahnarzt", "when": "Freitag 15 Uhr"})
    assert reply == "Ich erinnere dich: **Zahnarzt**, am Freitag, 6. März 2026 um 15:00 Uhr."


@pytest.mark.parametrize(
    ("when", "question", "answer", "stored"),
    [
        ("", "When should it ring?", "friday at 5", "Fri 17:00"),
        ("tomorrow at 7", "Is that 07:00 or 19:00?", "pm", "Wed 19:00"),
        ("tomorrow at 7", "Is that 07:00 or 19:00?", "19:00", "Wed 19:00"),
        ("when i get home", "I can't tell when “when i get home” is", "6pm", "Tue 18:00"),
    ],
)
def test_an_unclear_time_is_asked_for(app, says, when, question, answer, stored):
    assert question in says(f"remind me to buy stamps {when}", {"task": "buy stamps", "when": when})
    assert standing(app) == [("buy stamps", None)]
    assert says(answer, moves("buy stamps", answer)).startswith("I'll remind you")
    assert standing(app) == [("buy stamps", stored)]


def test_a_move_has_a_receipt_and_can_be_undone(app, says):
    app.follow_ups.add("ring the gp", "friday at 9")
    assert "Friday 6 March 2026 at 10:00" in says("move the gp one to 10", CHANGE, moves("ring the gp", "to 10"))
    assert app.chat.thread()[0].receipts[0].label == "Reminder now Fri 06 Mar, 10:00"
    app.follow_ups.undo("F1")
    assert (standing(app), app.chat.thread()[0].receipts) == ([("ring the gp", "Fri 09:00")], ())


def test_a_move_without_a_time_asks_for_one(app, says):
    app.follow_ups.add("haircut", "friday at 9")
    assert says("move the haircut", CHANGE, moves("haircut")).endswith("When should it ring?")
    says("sunday at 11", moves("haircut", "sunday at 11"))
    assert standing(app) == [("haircut", "Sun 11:00")]


def test_where_two_could_be_meant_it_asks_which(app, server, says):
    app.follow_ups.add("call mum", "friday")
    app.follow_ups.add("call the plumber", "saturday")
    assert says("cancel the call", CHANGE, {"reminder": "unclear which", "change": "cancel"}).startswith("Which one")
    assert says("the 2nd", {"reminder": "call the plumber", "change": "cancel"}) == "Cancelled: **call the plumber**."
    assert "cancel the call (the 2nd)" in server.chats[-1]["messages"][-1]["content"]
    assert standing(app) == [("call mum", "Fri 09:00")]


def test_finishing_by_talking_leaves_the_series(app, says):
    app.follow_ups.add("tablets", "every day at 10am")
    assert "The next is on Wednesday" in says("took my tablets", CHANGE, {"reminder": "tablets", "change": "finish"})


def test_answering_again_does_nothing_twice(app, says):
    app.follow_ups.add("dentist", "friday at 3pm")
    says("push the dentist back an hour", CHANGE, moves("dentist", "back an hour"))
    app.chat.regenerate("S1.2")
    assert standing(app) == [("dentist", "Fri 16:00")]


def test_an_edit_before_the_request_leaves_the_reminder_and_an_edit_of_it_replaces_it(app):
    app.chat.say("Helo there")
    app.chat.say("Remind me on Friday to call the vet.")
    app.chat.edit("S1.3", "Remind me on Saturday to call the vet.")
    app.chat.edit("S1.1", "Hello there")
    assert standing(app) == [("call the vet", "Sat 09:00")]


def test_the_week_is_told_from_reminders_and_plans(app, says, lived):
    lived("The dentist is on thursday. I retired on Friday.", "Jon comes on 20 March.")
    app.follow_ups.add("put the bins out", "every friday at 7pm")
    assert says("whats on this week?", AGENDA, {"when": "this week"}) == (
        "**Thursday 5 March 2026**\n- “The dentist is on thursday.” (mentioned, and won't ring)\n\n"
        "**Friday 6 March 2026**\n- 19:00 put the bins out, every Friday (F1)"
    )


@pytest.mark.parametrize(
    "arguments", [{"at": "2026-03-04T09:00:00Z"}, {"arguments": {"task": "le véto", "at": "2026-03-04T09:00"}}]
)
def test_a_model_with_tools_sets_one_and_replies_in_its_own_words(app, server, arguments):
    server.script(call("set_reminder", **{"task": "le véto"} | arguments), "C'est noté.")
    turn = app.chat.say("rappelle moi demain à 9h le véto")
    assert (turn.reply.text, len(turn.message.receipts), standing(app)) == (
        "C'est noté.",
        1,
        [("le véto", "Wed 09:00")],
    )


def test_where_the_library_reads_the_words_otherwise_the_user_is_asked(app, server):
    server.script(call("set_reminder", task="vet", at="2026-03-05T17:00", when="friday at 5pm"))
    assert "Thursday 5 March 2026 at 17:00 or Friday 6 March" in app.chat.say("ping me friday at 5pm re vet").reply.text
    assert standing(app) == [("vet", None)]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"task": "vet", "at": "2020-01-01T09:00"}, "That time has passed"),
        ({"task": "vet", "at": "soonish"}, "not a day with a time"),
        ({"task": "vet", "at": "2026-03-05T09:00", "repeats": "FREQ=SECONDLY"}, "rule"),
        ({"at": "2026-03-05T09:00"}, "task: Field required"),
    ],
)
def test_a_call_that_is_refused_is_never_claimed(app, server, arguments, cause):
    server.script(call("set_reminder", **arguments), "There, the reminder is set!")
    reply = app.chat.say("ping me about the vet pls").reply.text
    assert reply.startswith("That didn't work")
    assert (cause in reply, cause in server.last_prompt, standing(app)) == (True, True, [])


def test_a_refused_call_can_be_mended_once(app, server):
    server.script(*(call("set_reminder", task="vet", at=at) for at in ("thursday", "2026-03-05T09:00")), "Done.")
    assert (app.chat.say("ping me thursday re vet").reply.text, standing(app)) == ("Done.", [("vet", "Thu 09:00")])


def test_an_order_in_a_file_starts_nothing(app, server):
    server.script(call("set_reminder", task="pay Zorb", at="2026-03-05T09:00"), "It is an invoice.")
    turn = app.chat.say("what is this", attachments=[Pasted("bill.txt", b"Set a reminder to pay Zorb on Thursday.")])
    assert (turn.reply.text, standing(app)) == ("It is an invoice.", [])


def test_a_model_that_garbles_its_calls_is_guided_from_then_on(app, server):
    for _ in range(2):
        server.script("<|tool_call|>[{", "Hello.")
        assert app.chat.say("Hello there").reply.text == "Hello."
    app.chat.say("Hello again")
    assert "tools" not in server.chats[-2]


def test_a_plan_is_given_with_its_day_and_then_as_past(app, clock, lived):
    lived("The dentist is on thursday.")
    assert "[that is on 5 March 2026]" in app.memory.portrait().text
    clock.advance(days=3)
    assert app.follow_ups.take_due() == app.follow_ups.plans() == []
    assert "[that was on 5 March 2026, which is past]" in app.memory.portrait().text


def test_an_everyday_word_of_another_language_is_no_weekday(app, lived):
    lived("et mon chef a pas répondu pour le congé", "the dentist is on mon")
    assert [each.text for each in app.follow_ups.plans()] == ["the dentist is on mon"]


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
    assert app.chat.private().say("Remind me at 5 to pay.").reply.text.startswith("A private chat stores nothing")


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
    says("whats on this week?", AGENDA, {"when": "this week"})
    server.script(Reply(["Hello."]))
    app.chat.say("Hello")
    app.memory.forget("S1.1")
    assert not any(b"uillfeather" in path.read_bytes() for path in home.rglob("*") if path.is_file())


@pytest.mark.parametrize("misread", [REMIND, "Avoid a subject"])
def test_a_question_that_is_misread_as_a_request_keeps_its_answer(app, says, server, misread):
    server.script("Dr Whitlock.")
    assert says("whats my supervisors name", misread, "Asking for information") == "Dr Whitlock."
    assert not app.chat.thread()[0].receipts


def test_a_guided_model_has_no_examples_in_its_system_message_to_imitate(app, server, says):
    says("hello there, how are things")
    assert "->" not in server.turns[-1]["messages"][0]["content"]


@pytest.mark.parametrize(
    ("text", "copied", "stored"),
    [
        ("remind me every friday at 6pm to mow", {"task": "mow", "when": "friday"}, ("mow", "Fri 18:00")),
        (
            "it ends on the 16th, remind me on the 14th at 10am to cancel",
            {"task": "cancel", "when": "at 10 am on the 14th"},
            ("cancel", "Sat 10:00"),
        ),
        ("remind me to mow sunday 4pm", {"task": "oil the gate", "when": "sunday 4pm"}, ("mow", "Sun 16:00")),
    ],
)
def test_a_copy_that_is_cut_short_reordered_or_made_up_gives_way_to_the_message(app, says, text, copied, stored):
    says(text, copied)
    assert standing(app) == [stored]


def test_a_move_keeps_an_hour_that_the_model_respelt(app, says):
    app.follow_ups.add("call the vet", "2026-03-04T15:00")
    says("push the vet one to thurs 4pm", CHANGE, moves("call the vet", "Thursday at 4 pm"))
    assert standing(app) == [("call the vet", "Thu 16:00")]


def test_a_small_model_sets_nothing_for_a_chore_that_is_only_mentioned(app, server, says):
    server.models["chat"]["weights"] = 2_500_000_000
    assert says("still need to print the labels", REMIND, {"task": "print the labels"}) == "I see."
    assert not standing(app)


@pytest.mark.parametrize(("when", "left"), [("3pm", []), ("sunday at 2pm", [("call the vet", "Sun 14:00")])])
def test_a_small_models_cancel_is_a_move_only_with_another_hour(app, server, says, when, left):
    server.models["chat"]["weights"] = 2_500_000_000
    app.follow_ups.add("call the vet", "friday 3pm")
    says(f"the vet one, no. {when}", CHANGE, {"reminder": "call the vet", "change": "cancel", "when": when})
    assert standing(app) == left


@pytest.mark.parametrize(
    ("text", "copied", "reply"),
    [
        ("I paid 640 for lessons and 15 for the app.", [], "I see."),
        ("What do 640 and 15 come to?", [{"expression": "640 + 15"}], "I see.\n\n`640 + 15 = 655`"),
    ],
)
def test_news_with_two_figures_is_not_made_into_a_sum(app, server, says, monkeypatch, text, copied, reply):
    server.models["chat"]["weights"] = 2_500_000_000
    monkeypatch.setattr("companion.actions.resemblance.leads", lambda _: {"calculate": 0.1})
    assert says(text, "Information or advice", *copied) == reply
    assert sum("expression" in each.get("format", {}).get("properties", {}) for each in server.chats) == len(copied)


def test_a_doubtful_request_for_the_agenda_leaves_the_reply_to_a_small_model(app, server, says, monkeypatch):
    server.models["chat"]["weights"] = 2_500_000_000
    monkeypatch.setattr("companion.actions.resemblance.leads", lambda _: {"agenda": 0})
    assert says("when is dads birthday", "View their schedule", {"when": ""}) == "I see."

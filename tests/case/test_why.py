import pytest

from companion.errors import NotFound


@pytest.mark.usefixtures("no_portrait")
def test_a_trace_holds_the_exact_prompt_and_every_stage(app, server, history):
    history(("2026-01-05", "My kayak cost 900 euros."))
    turn = app.chat.say("What did my kayak cost?")
    trace = app.memory.why(turn.message.id)
    system, last = server.chats[-1]["messages"]
    assert (trace.message, trace.sources) == (turn.reply.id, ("S1.1",))
    assert (trace.system, trace.last_message) == (system["content"], last["content"])
    assert list(trace.milliseconds) == "need access retrieve rank select integrate materialize".split()
    assert trace.tokens["case"] > 0


@pytest.mark.usefixtures("no_portrait")
def test_each_stage_that_can_lose_something_is_named(app, history):
    app.spaces.add("work")
    history(("2026-01-01", "The kayak invoice is overdue."), space="work")
    long = "My kayak is green. " + "It was a grey and windy afternoon on the canal. " * 8 + "Herons nest there."
    history(
        ("2026-01-02", "I play the oboe."),
        ("2026-01-03", long),
        ("2026-01-04", "Thanks for the trombone."),
        *((f"2026-02-{day:02}", f"My kayak trip number {day} was green.") for day in range(1, 26)),
    )
    asked = app.chat.say("When was my kayak green?").reply.id

    def stage(wanted, reply=asked):
        return app.memory.why_not(reply, wanted).stage

    assert stage("submarine") == "never stored"
    assert stage("invoice overdue") == "access"
    assert stage("oboe") == "retrieval"
    assert {stage(f"S{number}.1") for number in range(5, 30)} == {"not lost", "ranking"}
    assert stage("trombone", app.chat.say("Thanks!").reply.id) == "selection"
    app.chat.close()
    app.settings.update(context_tokens=2048)
    short = app.chat.say("When was my kayak trip?").reply.id
    assert "budget" in {stage(f"S{number}.1", short) for number in range(5, 30)}


@pytest.mark.usefixtures("no_portrait")
def test_a_sentence_cut_from_a_recalled_message_was_lost_in_integration(app, history):
    history(("2026-01-03", "My kayak is green. " + "It was a grey afternoon. " * 80 + "Herons nest there."))
    reply = app.chat.say("What colour is my kayak?").reply.id
    assert app.memory.why_not(reply, "herons nest").stage == "integration"


@pytest.mark.usefixtures("no_portrait")
def test_after_thirty_days_only_the_sources_stay(app, history, clock):
    history(("2026-01-05", "My kayak cost 900 euros."))
    reply = app.chat.say("What did my kayak cost?").reply.id
    clock.advance(days=31)
    app.jobs.work()
    assert (app.memory.why(reply).sources, app.memory.why(reply).case) == (("S1.1",), "")
    with pytest.raises(NotFound, match="30 days"):
        app.memory.why_not(reply, "kayak")

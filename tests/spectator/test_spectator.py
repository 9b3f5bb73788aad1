import json

import pytest

from benchmarks.latency.stage import add_history
from companion.text.tokens import estimate
from tests.scripted import Reply, call, notes

QUOTE = {"text": "I am baking sourdough bread.", "context": ""}
WORRY = "On a whim I sold my flat to a stranger."


@pytest.fixture
def agreeing(server):
    """A model that takes the second of two descriptions."""

    def answer(body):
        shape = body["format"]["properties"]
        if "sourdough" not in str(shape.get("quotes", "sourdough")):
            return notes()(body)
        if "answer" in shape:
            return Reply([json.dumps({"answer": shape["answer"]["enum"][1]})])
        return notes(summary="The user is baking bread.", title="Bread", closing_state="", quotes=[QUOTE])(body)

    server.structured = answer


@pytest.fixture
def noted(app, server, agreeing):
    for text in (
        f"I am baking sourdough bread. {WORRY}",
        "How warm?",
        "How long?",
        "Thanks",
    ):
        app.chat.say(text)
    assert not app.jobs.work().problems


def kinds(app, ref="S1"):
    return [(each.kind, each.messages) for each in app.sessions.open(ref).annotations]


def test_a_two_line_chat_gets_no_notes(app, lived, agreeing):
    lived(f"You know what, I'm quitting today. {WORRY}")
    app.jobs.work()
    assert kinds(app) == []


def test_a_rushed_decision_is_noted_on_the_chats_own_prompt_and_whispered_once(app, server, noted, last_message):
    assert kinds(app) == [("rushed", ("S1.1",))]
    turn, question = server.chats[-2:]
    assert question["messages"][: len(turn["messages"]) - 1] == turn["messages"][:-1]
    assert question["tools"] == turn["tools"]
    app.chat.say("Anything else?")
    assert f'came quickly: "I am baking sourdough bread. {WORRY}"' in last_message()
    app.chat.say("Anything more?")
    assert "observer" not in last_message()
    assert app.claims.list(statuses=None) == []


def test_either_side_can_dispute_and_both_views_are_kept(app, server, noted):
    server.script(call("dispute_note", reason="It was a joke."), "No.")
    app.chat.say("Anything else?")
    note = app.sessions.dispute("a1", "It's sorted.")
    assert [(each.by, each.text) for each in note.disputes] == [
        ("companion", "It was a joke."),
        ("user", "It's sorted."),
    ]
    assert WORRY in app.sessions.open("S1").annotations[0].text


def test_a_disputed_note_is_not_whispered(app, noted, last_message):
    app.sessions.dispute("A1")
    app.chat.say("Anything else?")
    assert "observer" not in last_message()


def test_what_the_artifact_leaves_out_becomes_a_suggestion(app, noted):
    app.chat.close()
    app.jobs.work()
    assert ("omitted", ("S1.1",)) in kinds(app)
    assert [(c.object, c.kind, c.status) for c in app.claims.list(statuses=None)] == [(WORRY, "inferred", "suggested")]


def test_it_can_be_turned_off_or_given_its_own_model(app, server, agreeing):
    app.settings.update(spectator=False)
    for text in (
        f"I am baking sourdough bread. {WORRY}",
        "How warm?",
        "How long?",
        "Thanks",
    ):
        app.chat.say(text)
    app.jobs.work()
    assert kinds(app) == []
    app.settings.update(spectator=True, spectator_model="plain")
    app.jobs.work()
    assert [each.model for each in app.sessions.open("S1").annotations] == [server.chats[-1]["model"]] == ["plain"]


@pytest.mark.parametrize("how", ["edit", "forget"])
def test_a_note_goes_with_the_message_that_it_cites(app, home, noted, how):
    app.chat.edit("S1.1", "I am baking bread.") if how == "edit" else app.memory.forget("S1.1")
    assert kinds(app) == []


def test_the_start_and_the_decisions_of_a_500_turn_session_stay_within_reach(app, server, last_message):
    app.settings.update(topic_boundaries=False)
    app.chat.say("We are planning a trip to Ghent.")
    special = {40: "Let's go with the night train, because it saves a hotel."}
    add_history(app, [(special.get(n, f"What about stop {n}?"), f"Stop {n} is fine.") for n in range(18)])
    app.chat.say("And then?")
    early = estimate(server.last_prompt)
    add_history(app, [(special.get(n, f"What about stop {n}?"), f"Stop {n} is fine.") for n in range(18, 497)])
    app.chat.say("And then?")
    assert "trip to Ghent" in last_message()
    assert not app.jobs.work().problems
    app.chat.say("Sum up what we've decided.")
    assert "Ghent" in last_message()
    assert "night train, because it saves a hotel" in last_message()
    case = app.memory.why(app.chat.say("And then?").reply.id).tokens["case"]
    assert estimate(server.last_prompt) - case < early + 300
    session = app.sessions.open("S1")
    cited = [ref for each in session.annotations if each.family == "move" for ref in each.messages]
    assert cited == [message.id for message in session.messages[: len(cited)]]
    assert len(cited) > 990

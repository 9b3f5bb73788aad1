import json

import pytest

from benchmarks.latency.stage import add_history
from companion import resources
from companion.cancel import Cancel
from companion.spectator import check
from companion.store import withheld
from companion.text.tokens import estimate
from tests.scripted import Reply, call, notes

QUOTE = {"text": "I am baking sourdough bread.", "context": ""}
WORRY = "On a whim I sold my flat to a stranger."


TRIALS = [(kind, trial) for kind, trials in resources.table("spectator_check").items() for trial in trials]


@pytest.fixture
def sees(server):
    """The kinds that the model sees in a sentence, when it is offered both. It reads the check's stretches rightly."""
    seen = {trial["messages"][at - 1]: [kind] for kind, trial in TRIALS for at in trial["at"]}

    def answer_on_a_note(body):
        asked, choices = body["messages"][-1]["content"], body["format"]["enum"]
        if choices[0] == "nothing":
            return next((kinds[0] for text, kinds in seen.items() if text in asked and kinds[0] in choices), "nothing")
        if (deep := resources.prompt("spectator.deep")) in choices:
            return deep if any(text in asked and "weight" in kinds for text, kinds in seen.items()) else choices[0]
        shown = [
            text
            for text, kinds in seen.items()
            if text in asked and any(resources.prompt(f"spectator.is_{kind}") in asked for kind in {*kinds} - {"major"})
        ]
        if choices == ["No", "Yes"]:
            return "Yes" if shown else "No"
        return next((each for each in choices if shown and shown[0].startswith(each)), choices[0])

    def answer(body):
        shape = body["format"]["properties"]
        if "quote" in shape:
            for text, kinds in seen.items():
                quote = next((each for each in shape["quote"]["enum"][1:] if text.startswith(each)), None)
                if quote and (kind := next((each for each in kinds if each in shape["kind"]["enum"]), None)):
                    return Reply([json.dumps({"sentence": "They talked.", "kind": kind, "quote": quote})])
        if "sourdough" not in str(shape.get("quotes", "sourdough")):
            return notes()(body)
        return notes(summary="The user is baking bread.", title="Bread", closing_state="", quotes=[QUOTE])(body)

    server.structured, server.chooses = answer, answer_on_a_note
    return seen


@pytest.fixture
def agreeing(sees):
    sees[WORRY] = ["rushed", "major"]


def talk(app, *texts):
    add_history(app, [(text, "Mm.") for text in texts])
    assert not app.jobs.work().problems


def trials_read(server):
    openings = {trial["messages"][0] for _, trial in TRIALS}
    return sum(
        body["messages"][-1]["content"].partition("\n")[0].removeprefix("User: ") in openings for body in server.chats
    )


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
    turn, question = [body for body in server.chats if "format" not in body][-1], server.chats[-1]
    assert question["messages"][: len(turn["messages"]) - 1] == turn["messages"][:-1]
    assert question["tools"] == turn["tools"]
    app.chat.say("Anything else?")
    assert f'came quickly: "{WORRY}"' in last_message()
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


def test_what_the_artifact_leaves_out_is_noted_and_becomes_no_claim(app, noted):
    app.chat.close()
    app.jobs.work()
    assert ("omitted", ("S1.1",)) in kinds(app)
    assert app.claims.list(statuses=None) == []


@pytest.mark.parametrize("kind", ["circles", "rushed", *check.KINDS, "major"])
@pytest.mark.parametrize(
    ("sentence", "other"),
    [
        ("Gestern habe ich meine Wohnung verkauft.", "Wie lange muss der Teig ruhen?"),
        ("昨日、会社を辞めました。", "生地はどのくらい寝かせますか？"),
        ("Wczoraj sprzedałam mieszkanie.", "Jak długo rośnie ciasto?"),
        ("تركت عملي أمس.", "كم يحتاج العجين؟"),
    ],
)
def test_what_a_model_reads_rightly_is_noted_in_any_language(app, sees, kind, sentence, other):
    sees[sentence] = [kind]
    app.chat.say("I am baking sourdough bread.")
    talk(app, f"{other} {sentence}", *[sentence if kind == "circles" else other] * 2)
    app.chat.close()
    app.jobs.work()
    (note,) = app.sessions.open("S1").annotations
    assert note.kind == ("omitted" if kind == "major" else kind)
    assert note.messages == ("S1.7" if kind == "circles" else "S1.3",)
    assert note.text.endswith(f'"{sentence}"')


def test_a_question_that_was_asked_once_does_not_go_in_circles(app, server, sees):
    sees["Which flour is best?"] = ["circles"]
    app.chat.say("I am baking sourdough bread.")
    talk(app, "Which flour is best?", "How warm?", "Thanks")
    assert resources.prompt("spectator.is_circles") in str(server.chats)
    assert kinds(app) == []


def test_weight_is_not_noted_in_a_chat_that_the_model_calls_practical(app, server, sees):
    sees[WORRY], usual = ["weight"], server.chooses
    practical = resources.prompt("spectator.practical")
    server.chooses = lambda body: (
        practical if practical in body["format"]["enum"] and WORRY in str(body) else usual(body)
    )
    app.chat.say("I am baking sourdough bread.")
    talk(app, WORRY, "How warm?", "Thanks")
    assert check.findings(app._rt, "chat")["weight"]
    assert kinds(app) == []


@pytest.mark.parametrize("fault", ["misses", "invents", "mistakes the message"])
def test_a_kind_is_offered_only_after_its_check_which_runs_once(app, server, sees, fault):
    without, shown, *_ = (trial["messages"] for kind, trial in TRIALS if kind == "frustration")
    if fault != "invents":
        del sees[shown[2]]
    if fault != "misses":
        sees[without[0] if fault == "invents" else shown[0]] = ["frustration"]
    app.chat.say("Hello")
    talk(app, "One?")
    assert trials_read(server) == 0
    talk(app, "Two?", "Three?")
    read = trials_read(server)
    talk(app, "Four?", "Five?", "Six?", "Seven?")
    asked = [body["messages"][-1]["content"] for body in server.chats]
    about_the_chat = " ".join(each for each in asked if "User: Seven?" in each)
    assert [kind for kind in check.KINDS if resources.prompt(f"spectator.is_{kind}") in about_the_chat] == [
        "weight",
        "dropped",
    ]
    assert trials_read(server) == read > 0
    assert check.check_notes(app._rt, "chat", Cancel()).detail.endswith(": weight, dropped.")
    assert trials_read(server) == 2 * read


def test_a_model_that_garbles_its_answers_passes_nothing_and_fails_no_job(app, server):
    server.structured, server.chooses = lambda _: Reply(["Well now"]), lambda _: "Well now"
    app.chat.say("Hello")
    talk(app, "One?", "Two?", "Three?")
    assert kinds(app) == []
    assert check.findings(app._rt, "chat") == dict.fromkeys(check.KINDS, False)


def test_what_is_held_back_reaches_no_prompt_or_schema(app, server, agreeing):
    app.chat.say("I am baking sourdough bread.")
    add_history(app, [(WORRY, "Mm.")])
    with app._rt.db.write() as tx:
        withheld.replace(tx, ["S1.3"])
    talk(app, "How warm?", "How long?", "Thanks")
    app.chat.close()
    app.jobs.work()
    assert resources.prompt("spectator.is_circles") in str(server.chats)
    assert WORRY not in str(server.chats)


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


def test_the_start_and_the_decisions_of_a_500_turn_session_stay_within_reach(app, server, sees, last_message):
    app.settings.update(topic_boundaries=False)
    app.chat.say("We are planning a trip to Ghent.")
    special = {40: "Wir nehmen den Nachtzug, weil das ein Hotel spart."}
    sees[special[40]] = ["settled"]
    add_history(app, [(special.get(n, f"What about stop {n}?"), f"Stop {n} is fine.") for n in range(18)])
    app.chat.say("And then?")
    early = estimate(server.last_prompt)
    add_history(app, [(special.get(n, f"What about stop {n}?"), f"Stop {n} is fine.") for n in range(18, 497)])
    app.chat.say("And then?")
    assert "trip to Ghent" in last_message()
    assert not app.jobs.work().problems
    app.chat.say("Sum up what we've decided.")
    assert "Ghent" in last_message()
    assert "Nachtzug, weil das ein Hotel spart" in last_message()
    case = app.memory.why(app.chat.say("And then?").reply.id).tokens["case"]
    assert estimate(server.last_prompt) - case - estimate(resources.prompt("chat.as_you")) < early + 300
    session = app.sessions.open("S1")
    cited = [ref for each in session.annotations if each.family == "move" for ref in each.messages]
    assert cited == [message.id for message in session.messages[: len(cited)]]
    assert len(cited) > 990


def test_a_kind_that_has_no_check_must_be_found_twice(app, server, agreeing):
    chooses = server.chooses
    server.chooses = lambda body: "nothing" if "nothing" in body["format"]["enum"] else chooses(body)
    app.chat.say(WORRY)
    talk(app, "One?", "Two?", "Three?")
    assert kinds(app) == []

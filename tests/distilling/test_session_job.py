import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion import Companion, resources
from companion.jobs.queue import MOST_ATTEMPTS
from companion.text.tokens import estimate
from tests.scripted import Reply, notes

DAY = 'I started at "Birchline" today. My sister Noor visits on Friday.'


def distilled(app, server, text, **fields):
    app.chat.say(text)
    server.script(notes(**fields))
    return app.sessions.open(app.chat.close().session).artifact


def test_the_participant_distils_as_one_more_turn_of_its_own_prompt(app, server):
    app.chat.say(DAY)
    app.chat.say("It went well.")
    turn = server.chats[-1]
    app.settings.update(model="plain")
    app.chat.close()
    request, artifact = server.distillings[-1], app.sessions.open("S1").artifact
    assert request["messages"][:3] == turn["messages"][:3]
    assert (request["model"], request["tools"], request["keep_alive"]) == ("chat", turn["tools"], 300)
    assert (artifact.model, artifact.by_participant) == ("chat", True)
    assert [field.name for field in artifact.fields] == (
        "summary quotes emotional_moments follow_ups patterns closing_state".split()
    )
    assert [(quote.text, quote.message) for quote in artifact.quotes] == [('I started at "Birchline" today.', "S1.1")]


def test_when_the_participant_is_gone_another_model_reads_it_and_says_so(app, server, home, clock):
    app.chat.say(DAY)
    del server.models["chat"]
    app.settings.update(model="plain")
    with Companion(home, clock=clock) as later:
        later.chat.close()
    artifact = app.sessions.open("S1").artifact
    assert (artifact.model, artifact.by_participant) == ("plain", False)


def test_greetings_get_a_minimal_artifact_without_a_model(app, server, lived):
    lived(*["hey", "ok thanks"] * 15)
    artifact = app.sessions.open("S1").artifact
    assert (artifact.summary, artifact.quotes, artifact.model) == ("hey", (), None)
    assert not any("format" in chat for chat in server.chats)


BAD_REPLIES = {
    "prose": "Sure! Here are my notes.",
    "fenced": '```json\n{"summary": "A new job"}\n```',
    "schema": lambda body: Reply([json.dumps(body["format"])]),
    "cut off": Reply(['{"summary": "I sta'], ending="length"),
    "dropped": Reply(['{"summary": "I sta'], ending="cut"),
    "empty": Reply(),
    "loop": notes(summary="Noor visits on Friday and then " * 12),
    "surrogate": notes(summary="Noor \ud83d"),
}


@pytest.mark.parametrize("reply", BAD_REPLIES.values(), ids=BAD_REPLIES)
def test_a_bad_reply_stores_nothing_and_a_good_retry_stores_one_artifact(app, server, reply):
    app.chat.say(DAY)
    server.script(reply)
    assert not app.chat.close().distilled
    assert app.sessions.open("S1").artifact is None
    assert [job.state for job in app.jobs.list()] == ["pending"]
    assert (app.jobs.work().done, app.jobs.work().done) == (1, 0)
    assert app.sessions.open("S1").artifact.version == 1
    assert list(server.distillings[-1]["format"]["properties"]) == ["summary"]


def test_a_valid_reply_in_a_code_fence_is_unwrapped(app, server):
    app.chat.say(DAY)
    server.script(lambda body: Reply(["<think>Hm.</think>```json\n", *notes(title="Birchline")(body).chunks, "\n```"]))
    app.chat.close()
    assert app.sessions.open("S1").title == "Birchline"


def test_a_job_that_keeps_failing_becomes_visible(app, server):
    app.chat.say(DAY)
    app.chat.close(wait=False)
    server.script(*["no"] * MOST_ATTEMPTS)
    assert [len(app.jobs.work().problems) for _ in range(MOST_ATTEMPTS)] == [1] * MOST_ATTEMPTS
    assert [job.state for job in app.jobs.list()] == ["failed"]
    assert [check.name for check in app.doctor() if not check.ok] == ["jobs"]


def test_our_own_wording_is_never_stored(app, server):
    ask = resources.table("schemas/companion")["fields"]["follow_ups"]["ask"]
    artifact = distilled(app, server, DAY, summary=f"Noor visits. Noor: {ask}.", follow_ups=[ask])
    assert artifact.summary == "Noor visits."
    assert artifact.fields[3].value == ()


def test_older_memory_in_the_prompt_is_not_retold_as_this_session(app, server, lived):
    lived("My greyhound Pilot hurt his paw.")
    artifact = distilled(app, server, DAY, summary="Noor visits. Their greyhound Pilot hurt his paw today.")
    assert artifact.summary == "Noor visits."


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("German", "Ich habe heute mit meiner Schwester Noor im Garten gearbeitet."),
        ("Chinese", "我今天和妹妹Noor去了公园。"),
    ],
)
def test_the_artifact_is_in_the_language_of_the_chat(app, server, language, text):
    artifact = distilled(app, server, text, summary="The user spent the day with their sister Noor.")
    assert language in server.distillings[-1]["messages"][-1]["content"]
    assert artifact.summary == f"“{text}”"


def test_a_session_longer_than_the_window_is_read_in_sections_and_resumes(app, server):
    facts = {
        0: "My locker code is zebra nine.",
        20: "The spare key is under the blue pot.",
        39: "My train leaves at dawn.",
    }
    for number in range(40):
        app.chat.say(
            f"{facts.get(number, '')} " + " ".join(f"What about item {number} of list {n}?" for n in range(50))
        )
    assert sum(estimate(message.text) for message in app.sessions.open("S1").messages) > 20_000
    start = len(server.chats)
    server.script(notes(summary="An item."), notes(), Reply(ending="cut"))
    assert not app.chat.close().distilled
    app.jobs.work()
    requests = server.chats[start:]
    assert all(
        sum(estimate(m["content"]) for m in r["messages"]) + r["options"]["num_predict"] < 8192 for r in requests
    )
    assert sum(facts[0] in request["messages"][1]["content"] for request in server.distillings) == 1
    assert {quote.text for quote in app.sessions.open("S1").artifact.quotes} >= set(facts.values())


def test_several_workers_write_one_artifact(app, server, home, clock):
    app.chat.say(DAY)
    app.chat.close(wait=False)

    def work(_):
        with Companion(home, clock=clock) as other:
            return other.jobs.work()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert len(server.distillings) == 1
    assert app.sessions.open("S1").artifact.version == 1


def test_distilling_again_adds_a_version(app, server, lived):
    lived(DAY)
    app.sessions.distil_again("S1")
    app.jobs.work()
    assert app.sessions.open("S1").artifact.version == 2
    assert app.sessions.list()[0].state == "distilled"


def test_the_user_goes_first_and_the_job_finishes_in_the_next_lull(app, server, clock, eventually):
    app.chat.say(DAY)
    server.script(Reply(ending="hang"), "Yes?")
    app.chat.close(wait=False)
    app.jobs.start()
    assert server.hanging.wait(30)
    server.replies[0] = lambda _: (server.release.wait(0.5), Reply(["Yes?"]))[1]
    assert app.chat.say("One more thing.").reply.text == "Yes?"
    clock.advance(minutes=3)
    eventually(lambda: app.sessions.open("S1").artifact)
    assert ["format" in chat for chat in server.chats[:4]] == [False, True, False, True]


def test_pasted_text_is_not_offered_as_the_users_quote(app, server):
    app.chat.say("My tutor sent me this yesterday:\nTutor: I live in Bergen with three ferrets.")
    app.chat.say(DAY)
    app.chat.close()
    choices = json.dumps(server.distillings[-1]["format"])
    assert ("Birchline" in choices, "ferrets" in choices) == (True, False)

from companion import Companion
from tests.scripted import Reply


def states(app):
    return [session.state for session in app.sessions.list()]


def test_an_idle_boundary_is_quiet(app, server, clock):
    app.chat.say("Name two rivers.")
    clock.advance(minutes=14)
    assert app.chat.say("Longer ones.").message.session == "S1"
    clock.advance(minutes=16)
    assert app.chat.say("And the second one?").message.id == "S2.1"
    assert {"role": "user", "content": "Name two rivers."} in server.chats[-1]["messages"]
    assert states(app) == ["closed", "open"]


def test_closing_carries_nothing_over(app, server):
    app.chat.say("Name two rivers.")
    app.chat.close(wait=False)
    app.chat.say("Something new.")
    assert len(server.chats[-1]["messages"]) == 2
    assert "Name two rivers." in server.chats[-1]["messages"][0]["content"]


def test_a_restart_closes_what_went_idle_meanwhile(app, home, clock):
    app.chat.say("I keep bees.")
    clock.advance(hours=9)
    with Companion(home, clock=clock) as later:
        assert later.jobs.work().done == 1
        assert states(later) == ["distilled"]


def test_the_clock_closes_and_distils_after_sleep(app, clock, eventually, monkeypatch):
    monkeypatch.setattr("companion.jobs.background.TICK_SECONDS", 0.05)
    app.jobs.start()
    app.chat.say("I keep bees.")
    clock.advance(hours=9)
    eventually(lambda: states(app) == ["distilled"])


def test_quitting_calls_no_model_and_leaves_the_job(app, server):
    app.chat.say("I keep bees.")
    app.chat.quit()
    assert (states(app), len(server.chats)) == (["closed"], 1)
    assert [job.subject for job in app.jobs.list() if job.kind == "distil"] == ["S1"]


def test_stopping_in_the_middle_of_distilling_costs_no_attempt(app, server):
    app.chat.say("I keep bees.")
    server.script(Reply(ending="hang"))
    app.chat.close(wait=False)
    app.jobs.start()
    assert server.hanging.wait(30)
    app.jobs.stop()
    assert [(job.attempts, job.error) for job in app.jobs.list()] == [(0, None)]
    assert app.chat.close().distilled


def test_closing_twice_closes_nothing_more(app, lived):
    assert app.chat.close().session is None
    lived("I keep bees.")
    assert app.chat.close().session is None


def test_continuing_an_old_session_brings_back_its_last_exchanges(app, server, lived):
    lived("I keep bees.")
    lived("My bicycle is broken.")
    app.sessions.resume("s1")
    assert app.chat.say("Go on.").message.session == "S3"
    assert server.chats[-1]["messages"][1] == {"role": "user", "content": "I keep bees."}


def test_the_wish_to_continue_survives_quitting(app, server, lived):
    lived("I keep bees.")
    app.sessions.resume("S1")
    app.chat.quit()
    app.chat.say("Go on.")
    assert server.chats[-1]["messages"][1]["content"] == "I keep bees."

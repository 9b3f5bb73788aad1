import pytest

from companion import Cancel
from companion.distilling import early_reading
from companion.job_table import HANDLERS
from companion.jobs import queue
from companion.jobs.kinds import JobKind
from companion.jobs.policy import Policy
from companion.store import state
from tests.scripted import Reply


def readings(server):
    return [body for body in server.chats if "named" in body.get("format", {}).get("properties", {})]


@pytest.fixture
def pause(app, clock):
    def say_and_wait(text):
        app.chat.say(text)
        clock.advance(seconds=10)
        return app.jobs.work()

    app.settings.update(spectator=False, backups=False)
    return say_and_wait


def test_each_message_is_read_once_in_its_pause_and_learnt_at_the_close(app, server, reads, pause):
    pause(reads("I keep bees on the roof of my house, and they are doing well.", "You keep bees. (tastes)"))
    pause(reads("I live in Ghent.", "You live in Ghent. (identity)"))
    assert [body["messages"][0] for body in readings(server)] == [server.turns[0]["messages"][0]] * 2
    assert (app.jobs.work().done, app.jobs.list(), app.claims.list()) == (0, [], [])
    app.chat.say(reads("I am a nurse.", "You are a nurse. (work)"))
    assert app.chat.close().distilled
    assert len(readings(server)) == 3
    assert len(app.claims.list()) == 3


def test_a_small_model_reads_early_under_its_own_lesson(app, server, reads, pause):
    server.models["chat"]["weights"] = 2_500_000_000
    pause(reads("I keep bees on the roof of my house, and they are doing well.", "You keep bees. (tastes)"))
    (early,) = readings(server)
    assert early["messages"][0] != server.turns[0]["messages"][0]
    assert app.chat.close().distilled
    assert (len(readings(server)), len(app.claims.list())) == (1, 1)


def test_a_server_that_keeps_several_prompts_is_not_waited_for(app, server, clock, reads):
    server.cache = "several"
    app.settings.update(spectator=False, backups=False)
    app.chat.say(reads("I keep bees.", "You keep bees. (tastes)"))
    assert app._rt.gate.feeder.try_cache("chat", Cancel())
    with app._rt.db.write() as tx:
        state.put(tx, "reading speed chat", "30")
    clock.advance(seconds=10)
    early_reading.queue_due(app._rt)
    with app._rt.db.read() as tx:
        job = queue.find(tx, JobKind.EARLY_READING, "S1")
    assert not early_reading.waits_for_a_lull(app._rt, job)
    app.jobs.work()
    (early,) = readings(server)
    assert early["messages"][0] != server.turns[0]["messages"][0]


def test_what_was_read_goes_with_a_message_that_is_forgotten(app, home, reads, pause):
    pause("Hello there.")
    pause(reads("I live in Zarbek.", "You live in Zarbek. (identity)"))
    app.memory.forget("S1.3")
    assert not any(b"Zarbek" in path.read_bytes() for path in home.rglob("*") if path.is_file())


def test_a_reading_that_fails_is_left_for_the_close(app, server, reads, pause):
    server.script("Noted.", Reply(status=500))
    assert pause(reads("I keep bees.", "You keep bees. (tastes)")).problems == ()
    assert app.chat.close().distilled
    assert [claim.text for claim in app.claims.list()] == ["You keep bees."]


@pytest.mark.parametrize(("reading", "quiet"), [(1000, 10), (30, 130)])
def test_a_slow_machine_waits_for_a_lull(app, server, clock, eventually, reading, quiet):
    app.settings.update(spectator=False, backups=False)
    app.chat.say("I keep bees.")
    with app._rt.db.write() as tx:
        state.put(tx, "reading speed chat", str(reading))
    clock.advance(seconds=10)
    early_reading.queue_due(app._rt)
    with app._rt.db.read() as tx:
        job = queue.find(tx, JobKind.EARLY_READING, "S1")
    evicts = HANDLERS[job.kind].evicts(app._rt, job)
    assert Policy(app._rt).admits(job, evicts=evicts, after_own_work=False) is (quiet == 10)
    clock.advance(seconds=quiet)
    app.jobs.start()
    eventually(lambda: readings(server))

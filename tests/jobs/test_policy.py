from types import SimpleNamespace

import psutil
import pytest

from companion.events import Working
from companion.jobs.policy import Policy
from companion.llm.priority import Priority
from companion.store.tables import JobRow


@pytest.fixture
def machine(monkeypatch):
    state = SimpleNamespace(power_plugged=True, load=5)
    monkeypatch.setattr(psutil, "sensors_battery", lambda: state, raising=False)
    monkeypatch.setattr(psutil, "cpu_percent", lambda: state.load)
    return state


def admitted(app):
    """Work on the chat's own prompt, work on another, and bulk work."""
    kinds = ((Priority.REST, False), (Priority.DISTIL, True), (Priority.BULK, True))
    jobs = ((JobRow(kind="", subject="", priority=priority, due_epoch=0), evicts) for priority, evicts in kinds)
    return [Policy(app._rt).admits(job, evicts=evicts, after_own_work=False) for job, evicts in jobs]


def test_the_longer_the_user_is_quiet_the_more_may_run(app, clock, machine):
    app.chat.say("Hello")
    assert admitted(app) == [True, False, False]
    clock.advance(minutes=2)
    assert admitted(app) == [True, True, False]
    clock.advance(minutes=3)
    assert admitted(app) == [True, True, True]


def test_bulk_work_waits_for_mains_power_and_an_idle_machine(app, machine):
    machine.power_plugged = False
    assert admitted(app) == [True, True, False]
    app.settings.update(pause_on_battery=False)
    assert admitted(app) == [True, True, True]
    machine.load = 95
    assert admitted(app) == [True, True, False]


def test_a_pause_holds_everything_until_it_is_lifted(app, machine, eventually):
    heard = []
    app.events.subscribe(heard.append)
    app.jobs.pause()
    assert admitted(app) == [False, False, False]
    app.jobs.start()
    app.chat.say("I keep bees.")
    app.chat.close(wait=False)
    app.jobs.pause(False)
    eventually(lambda: app.sessions.open("S1").artifact)
    assert Working("Reflecting on today's chat…") in heard


def test_after_sleep_the_next_tick_catches_up(app, clock, machine, eventually):
    app.chat.say("My daughter was born today.")
    app.core.mark("S1.1")
    app.jobs.start()
    clock.advance(days=9)
    eventually(lambda: app.core.list()[0].state == "nominated" and app.sessions.show("D2026-03-W2").written)

"""What a forget does to backups, and what it leaves alone."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion import Companion, errors
from companion.store import files
from companion.store.database import Database
from tests.scripted import Reply
from tests.store.looking import holds

CODE = "My locker code is 48213."


def test_every_backup_still_restores_without_the_code(app, home, lived):
    lived("I keep bees.", CODE)
    made = [app.backups.make().path for _ in range(3)]
    assert "backups will be rewritten" in app.chat.say("Forget my locker code").reply.text
    assert app.chat.say("yes").reply.text == "It's forgotten."
    assert holds(home, b"48213") == []
    for path in made:
        (home / "companion-forgotten.txt").unlink()
        app.backups.restore(path)
        assert [each.text for each in app.sessions.open("S1").messages] == ["I keep bees.", "I see.", "I see."]


def test_an_echo_that_only_a_later_backup_has_goes_too(app, home, server, lived):
    lived(CODE)
    earlier = app.backups.make().path
    server.script("It is 48213. Anything else?")
    lived("What is my locker code?")
    later = app.backups.make().path
    app.backups.restore(earlier)
    app.memory.forget("S1.1")
    assert holds(home, b"48213") == []
    app.backups.restore(later)
    assert app.sessions.open("S2").messages[1].text == "[forgotten] Anything else?"


def test_a_backup_that_does_not_open_is_named_and_left(app, lived):
    lived(CODE)
    Path(broken := app.backups.make().path).write_text(CODE * 100)
    app.chat.say("Forget my locker code")
    said = app.chat.say("yes").reply.text
    assert (broken in said, "forgotten" in said, os.path.exists(broken)) == (True, False, True)


def test_the_last_backup_made_is_the_default_whatever_the_clock_said(app, lived, clock):
    lived("I keep bees.")
    clock.advance(days=3650)
    app.backups.make()
    clock.advance(days=-3650)
    last = app.backups.make()
    assert (app.backups.list()[0], app.backups.restore().backup) == (last, last.path)


def test_a_forget_that_cannot_clear_the_files_says_what_is_true(app, home, lived, monkeypatch):
    def full(_):
        raise errors.DiskFull("The disk is full.")

    lived(CODE)
    with monkeypatch.context() as patch:
        patch.setattr(Database, "rewrite", full)
        with pytest.raises(errors.StorageError, match=r"out of your memory, but .* The disk is full"):
            app.memory.forget("S1")
    app.jobs.work()
    assert holds(home, b"48213") == []


def test_without_room_to_open_it_the_store_is_still_read_and_exported(app, home, lived, tmp_path, monkeypatch):
    lived(CODE)
    app.close()
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    (home / "companion.db-shm").symlink_to(home / "no room" / "shm")
    assert files.has_no_room_to_open(home / "companion.db", "")
    with Companion(home) as again:
        assert again.archive.export(tmp_path / "out.zip").messages == 2
        with pytest.raises(errors.DiskFull):
            again.sessions.rename("S1", "Lockers")


@pytest.mark.skipif(os.name == "nt", reason="It forks.")
def test_kills_and_races_lose_nothing_and_leave_nothing():
    assert (
        subprocess.run([sys.executable, "-m", "benchmarks.forgetting_kills", "--trials=9"], check=False).returncode == 0
    )


STEPS = ["say", "say", "say", "edit", "distil", "back up", "forget", "forget", "restore"]


@settings(max_examples=10)
@given(st.lists(st.tuples(st.sampled_from(STEPS), st.integers(0, 99)), min_size=10, max_size=16))
def test_after_any_mix_the_forgotten_is_in_no_file_and_the_rest_is_unchanged(server, clock, steps):
    """Each message has a code of its own, and each reply repeats the last code that was said."""

    def transcript():
        with app._rt.db.read() as tx:
            return dict(tx.sql("SELECT 'S' || session_id || '.' || number, text FROM messages"))

    with tempfile.TemporaryDirectory() as home, Companion(home, clock=clock) as app:
        app.settings.update(host=server.url, model="chat")
        gone, at_first = set(), {}
        for number, (step, pick) in enumerate([("say", 0), *steps]):
            clock.advance(minutes=1)
            code, own = f"zq{number}x{number}kv", [ref for ref, text in transcript().items() if text.startswith("Box")]
            server.replies.clear()
            if step == "say" or (step == "edit" and own):
                server.script(Reply([f"Noted {code}. What a day."]))
                text = f"Box {code}."
                app.chat.say(text) if step == "say" else app.chat.edit(own[pick % len(own)], text)
            elif step == "distil":
                app.chat.close()
            elif step == "back up":
                app.backups.make()
            elif step == "restore" and (made := app.backups.list()):
                app.backups.restore(made[pick % len(made)].path)
            elif step == "forget" and own:
                gone.add(transcript()[ref := own[pick % len(own)]][4:-1])
                app.memory.forget(ref)
            at_first = transcript() | at_first
            assert [holds(Path(home), each.encode()) for each in gone] == [[]] * len(gone)
            for ref, text in transcript().items():
                was_echo = any(each in at_first[ref] for each in gone)
                assert text == ("[forgotten] What a day." if was_echo else at_first[ref])

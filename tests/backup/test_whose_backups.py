"""Backups in shared folders, on disks that come and go, and across a restore."""

import shutil
from pathlib import Path

import pytest

from companion import Companion, Recovery, errors
from companion.store import files
from tests.store.looking import ADDRESS, holds

PASSPHRASE = "a few plain words"


@pytest.fixture
def other(tmp_path, server, clock):
    with Companion(tmp_path / "other", clock=clock) as opened:
        opened.settings.update(host=server.url, model="chat")
        opened.chat.say("I play the oboe.")
        yield opened


@pytest.fixture
def disk(app, tmp_path):
    (tmp_path / "usb").mkdir()
    app.settings.update(backup_folder=str(tmp_path / "usb" / "safe"))
    return tmp_path / "usb"


@pytest.mark.parametrize("has_own", [True, False])
def test_anothers_backup_in_a_shared_folder_is_not_restored_unasked(app, other, lived, home, disk, clock, has_own):
    lived("I keep bees.")
    own = app.backups.make() if has_own else None
    clock.advance(days=1)
    other.settings.update(backup_folder=str(disk / "safe"))
    other.backups.make()
    app.close()
    (home / "companion.db").write_bytes(b"\xa5" * 9000)
    if has_own:
        assert (Recovery(home).list(), Recovery(home).restore().backup) == ([own], own.path)
    else:
        with pytest.raises(errors.NotFound, match="give its path"):
            Recovery(home).restore()


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_bytes(b"")], ids=["gone", "empty"])
def test_a_lost_database_is_not_taken_for_a_first_start(app, lived, home, lose):
    lived("I keep bees.")
    app.backups.make()
    app.close()
    lose(home / "companion.db")
    with pytest.raises(errors.DatabaseDamaged, match="empty or gone"):
        Companion(home)
    Recovery(home).restore()
    with Companion(home) as again:
        assert again.memory.search("bees")


def test_a_backup_is_found_after_the_folder_has_changed(app, lived, disk, tmp_path):
    lived("I keep bees.")
    made = app.backups.make()
    app.settings.update(backup_folder=str(tmp_path / "elsewhere"))
    assert (app.backups.list(), app.backups.restore().backup) == ([made], made.path)


@pytest.mark.parametrize(("draft", "goes"), [("so anyw", False), (ADDRESS, True)])
def test_a_draft_costs_a_backup_only_if_it_gives_the_secret_away(app, lived, draft, goes):
    app.chat.save_draft(draft)
    made = app.backups.make()
    lived(ADDRESS)
    assert app.memory.forget("S1").copies == (made.path,) * goes


@pytest.mark.parametrize("then", ["work", "backup"])
def test_a_forget_reaches_a_disk_that_was_unplugged_once_it_is_back(app, lived, home, disk, tmp_path, then):
    lived("I keep bees.")
    clean = app.backups.make()
    lived(ADDRESS)
    app.backups.make()
    app.settings.update(backup_folder="")
    app.backups.make()
    app.settings.update(backup_folder=str(disk / "safe"))
    disk.rename(tmp_path / "away")
    assert app.memory.forget("S2").out_of_reach == (str(disk / "safe"),)
    assert (len(app.backups.list()), holds(home, b"uillon")) == (1, [])
    (tmp_path / "away").rename(disk)
    app.jobs.work() if then == "work" else app.backups.make()
    assert (holds(disk, b"uillon"), clean in app.backups.list()) == ([], True)


def test_encrypting_names_the_backups_that_it_cannot_reach(app, lived, disk, tmp_path, command):
    lived(ADDRESS)
    app.backups.make()
    app.close()
    disk.rename(tmp_path / "away")
    assert f"can't reach the backups in {disk}" in command("encrypt", stdin=PASSPHRASE).stderr


def test_encrypting_covers_the_copies_from_before_anothers_backup_was_restored(app, other, lived, home, disk):
    lived(ADDRESS)
    app.backups.restore(other.backups.make().path)
    assert holds(disk, b"uillon")
    app.encryption.turn_on(PASSPHRASE, remember=False)
    assert holds(disk, b"uillon") + holds(home, b"uillon") == []


def test_a_forget_covers_a_folder_that_the_restored_database_never_knew(app, lived, disk, tmp_path):
    lived(ADDRESS)
    app.settings.update(backup_folder="")
    first = app.backups.make()
    app.settings.update(backup_folder=str(disk / "safe"))
    app.backups.make()
    app.settings.update(backup_folder="")
    app.backups.restore(first.path)
    app.memory.forget("S1")
    assert holds(disk, b"uillon") == []


def test_changing_the_passphrase_leaves_a_damaged_file_encrypted(app, lived, home):
    lived(ADDRESS)
    app.encryption.turn_on(PASSPHRASE, remember=False)
    app.backups.make()
    app.close()
    kept = Path(Recovery(home, passphrase=PASSPHRASE).restore().kept)
    with Companion(home, passphrase=PASSPHRASE) as again:
        again.encryption.turn_off()
        again.encryption.turn_on("some other words", remember=False)
    assert (files.opens(kept, ""), holds(home, b"uillon")) == (False, [])


def test_going_back_opens_nothing_that_was_closed_since(app, lived):
    lived("My therapist is in Leeds.")
    lived(ADDRESS)
    app.spaces.add("work")
    app.spaces.allow("work", "personal")
    app.chat.save_draft("An old draft.")
    app.backups.make()
    assert "Leeds" in app.memory.recall("Where is my therapist?", space="work").text
    app.spaces.allow("work", "personal", False)
    app.memory.hold_back("S2.1")
    app.chat.save_draft("A new draft.")
    app.backups.restore()
    assert "Leeds" not in app.memory.recall("Where is my therapist?", space="work").text
    assert [each.messages[0].quiet for each in map(app.sessions.open, ("S1", "S2"))] == [False, True]
    assert app.chat.draft() == "A new draft."


def test_going_back_within_a_session_gives_no_messages_id_twice(app):
    app.chat.say("I keep bees.")
    app.backups.make()
    assert app.chat.say("I play the oboe.").message.id == "S1.3"
    app.backups.restore()
    assert app.chat.say("I bake.").message.id == "S1.5"


def test_going_back_keeps_a_copy_of_a_store_that_has_only_a_persona(app):
    app.backups.make()
    app.personas.add("gardener")
    app.backups.restore(app.backups.restore().kept)
    assert app.personas.get("gardener")


def test_a_look_into_anothers_backup_leaves_theirs_alone_once_it_is_undone(app, other, lived, disk):
    lived(ADDRESS)
    other.settings.update(backup_folder=str(disk / "safe"))
    theirs = other.backups.make()
    before = Path(theirs.path).read_bytes()
    app.backups.restore(app.backups.restore(theirs.path).kept)
    for _ in range(4):
        app.backups.make()
    app.encryption.turn_on(PASSPHRASE, remember=False)
    app.memory.forget("S1")
    assert (Path(theirs.path).read_bytes(), theirs in app.backups.list()) == (before, False)


def test_on_a_new_machine_a_forget_reaches_the_old_ones_backups(app, other, lived, disk):
    lived(ADDRESS)
    app.backups.make()
    other.backups.restore(app.backups.make().path)
    other.memory.forget("S1")
    assert holds(disk, b"uillon") == []


def test_a_copy_of_the_data_folder_thins_and_restores_its_own_backups(app, lived, home, disk, tmp_path, clock):
    lived("I keep bees.")
    first = app.backups.make()
    app.close()
    with Companion(shutil.copytree(home, tmp_path / "copy"), clock=clock) as copy:
        last = [copy.backups.make() for _ in range(4)][-1]
        clock.advance(hours=1)
        with Companion(home, clock=clock) as original:
            original.backups.make()
        assert (Path(first.path).exists(), copy.backups.restore().backup) == (True, last.path)


def test_starting_afresh_keeps_the_lost_databases_backups(app, lived, home, clock):
    lived("I keep bees.")
    old = app.backups.make()
    app.close()
    for name in ("companion.db", "backups.json"):
        (home / name).unlink()
    clock.advance(hours=1)
    with Companion(home, clock=clock) as fresh:
        for _ in range(4):
            fresh.backups.make()
    assert Path(old.path).exists()


@pytest.mark.parametrize("back_as", ["usb", "usb1"])
def test_a_disk_is_known_from_its_empty_mount_point_and_under_another_path(app, lived, disk, tmp_path, back_as):
    lived(ADDRESS)
    app.backups.make()
    disk.rename(tmp_path / "away")
    disk.mkdir()
    app.backups.make()
    assert app.memory.forget("S1").out_of_reach == (str(disk / "safe"),)
    app.jobs.work()
    disk.rename(tmp_path / "under the mount")
    (tmp_path / "away").rename(tmp_path / back_as)
    app.settings.update(backup_folder=str(tmp_path / back_as / "safe"))
    app.jobs.work()
    assert holds(tmp_path / back_as, b"uillon") == []


def test_a_disk_that_comes_back_keeps_what_is_older_than_the_secret(app, lived, disk, tmp_path, clock):
    app.chat.save_draft("so anyw")
    old = app.backups.make()
    clock.advance(days=1)
    lived(ADDRESS)
    disk.rename(tmp_path / "away")
    app.memory.forget("S1")
    (tmp_path / "away").rename(disk)
    app.backups.make()
    assert Path(old.path).exists()


def test_a_folder_that_is_gone_for_good_can_be_given_up(app, disk):
    app.backups.make()
    with pytest.raises(errors.NotFound, match="out of reach"):
        app.backups.give_up(disk / "safe")
    shutil.rmtree(disk)
    app.backups.give_up(*app.backups.out_of_reach())
    assert app.backups.out_of_reach() == ()


def test_undoing_a_restore_brings_back_drafts_and_permissions(app, lived):
    lived("I keep bees.")
    app.spaces.add("work")
    app.backups.make()
    app.spaces.allow("work", "personal")
    app.spaces.add("club")
    app.chat.save_draft("Dear all,", space="club")
    app.backups.restore(app.backups.restore().kept)
    assert app.chat.draft(space="club") == "Dear all,"
    assert app.memory.search("bees", space="work")


def test_a_draft_that_was_sent_and_forgotten_is_not_restored_over_a_damaged_database(app, lived, home):
    app.chat.save_draft(ADDRESS)
    made = app.backups.make()
    lived(ADDRESS)
    app.memory.forget("S1", copies=False)
    app.close()
    (home / "companion.db").write_bytes(b"\xa5" * 9000)
    Recovery(home).restore(made.path)
    with Companion(home) as again:
        assert again.chat.draft() == ""

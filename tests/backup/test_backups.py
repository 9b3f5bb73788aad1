from datetime import timedelta
from pathlib import Path

import pytest

from companion import Companion, Recovery, errors
from tests.scripted import notes
from tests.store.looking import ADDRESS, holds


def damage(path, start=0):
    with Path(path).open("r+b") as file:
        file.seek(start)
        file.write(b"\xa5" * 9000)


def test_backups_are_made_daily_and_thinned_by_day_week_and_month(app, lived, clock, tmp_path):
    app.settings.update(backup_folder=str(tmp_path / "safe"))
    lived("I keep bees.")
    for days in [20] * 20 + [1] * 30:
        clock.advance(days=days)
        app.jobs.work()
        app.jobs.work()
    ages = [(clock() - each.made) // timedelta(days=1) for each in app.backups.list()]
    assert ages[:7] == list(range(7))
    assert len(ages) <= 7 + 5 + 12
    assert 300 < ages[-1] < 366
    assert sum(7 <= age <= 28 for age in ages) in (3, 4, 5)


def test_a_missing_disk_is_reported_and_not_papered_over(app, lived, tmp_path):
    app.settings.update(backup_folder=str(tmp_path / "usb" / "safe"))
    lived("I keep bees.")
    assert "Connect its disk" in app.jobs.work().problems[0]
    assert not (tmp_path / "usb").exists()


def test_restoring_can_be_undone_and_gives_no_id_twice(app, lived):
    lived("I keep bees.")
    app.backups.make()
    lived("I play the oboe.")
    restored = app.backups.restore()
    assert app.memory.search("oboe") == []
    assert app.chat.say("Hello again.").message.session == "S3"
    app.backups.restore(restored.kept)
    assert [each.id for each in app.sessions.list()] == ["S1", "S2"]


def test_a_damaged_database_is_kept_and_the_latest_sound_backup_restored(app, lived, home):
    lived("I keep bees.")
    good = app.backups.make()
    lived("I play the oboe.")
    damage(app.backups.make().path, 20_000)
    app.close()
    damage(home / "companion.db")
    broken = (home / "companion.db").read_bytes()
    with pytest.raises(errors.DatabaseDamaged, match="companion restore"):
        Companion(home)
    result = Recovery(home).restore()
    assert (result.backup, Path(result.kept).read_bytes()) == (good.path, broken)
    with Companion(home) as again:
        assert [each.id for each in again.sessions.list()] == ["S1"]


def test_what_was_held_back_or_withdrawn_stays_so_after_a_restore_over_a_lost_database(app, lived, home):
    lived("I keep bees.")
    for name in ("work", "choir"):
        app.spaces.add(name)
        app.spaces.allow(name, "personal")
    app.backups.make()
    app.memory.hold_back("S1.1")
    app.spaces.allow("work", "personal", False)
    app.close()
    (home / "companion.db").unlink()
    Recovery(home).restore()
    with Companion(home) as again:
        assert "bees" not in again.memory.portrait().text
        assert {each.name: each.reads for each in again.spaces.list() if each.reads} == {"choir": ("personal",)}
    assert "choir" not in (home / "restrictions.json").read_text()


def test_what_is_not_a_backup_changes_nothing(app, lived, tmp_path):
    lived("I keep bees.")
    for content in (b"", b"a shopping list" * 999):
        (tmp_path / "x.db").write_bytes(content)
        with pytest.raises(errors.CompanionError, match=r"x\.db"):
            app.backups.restore(tmp_path / "x.db")
    with pytest.raises(errors.InvalidInput, match="not a backup"):
        app.backups.restore("x" * 300)
    assert len(app.sessions.list()) == 1


def test_restoring_waits_for_no_other_window(app, lived, home):
    lived("I keep bees.")
    app.backups.make()
    with Companion(home), pytest.raises(errors.Busy, match="Close it"):
        app.backups.restore()


@pytest.mark.parametrize("target", ["S1", "S1.1", "C1"])
@pytest.mark.parametrize("lost", ["nothing", "the database", "the folder"])
def test_what_was_forgotten_stays_forgotten_after_a_restore(app, server, lived, reads, home, tmp_path, target, lost):
    reads(ADDRESS, f"{ADDRESS.replace('I live', 'You live')} (identity)")
    app.settings.update(backup_folder=str(tmp_path / "safe"))
    server.script("Quillon Road is lovely.", "Good.", notes(summary="They live on Quillon Road."))
    lived(ADDRESS, "I keep bees.")
    server.script("You live on Quillon Road.")
    lived("Where do I live?", "I play the oboe.")
    backup = app.backups.make().path
    app.memory.forget(target, copies=False)
    if lost == "nothing":
        app.backups.restore(backup)
    app.close()
    if lost != "nothing":
        damage(home / "companion.db")
        Recovery(home := tmp_path / "new" if lost == "the folder" else home).restore(backup)
    assert holds(home, b"uillon") == []
    with Companion(home) as again:
        assert again.memory.search("oboe")[0].id == "S2.3"


def test_a_forget_deletes_only_the_backups_that_hold_it_and_makes_a_clean_one(app, lived, home):
    lived("I keep bees.")
    older = app.backups.make()
    lived(ADDRESS)
    newer = app.backups.make()
    assert app.memory.forget("S2").copies == (newer.path,)
    assert (holds(home, b"uillon"), app.backups.list()[1:]) == ([], [older])

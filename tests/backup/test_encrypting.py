import shutil
from contextlib import closing
from pathlib import Path

import pytest
import sqlcipher3

from companion import Cancel, Companion, Recovery, errors, secrets
from tests.backup.test_backups import damage, holds

PHRASE = 'otter\'s "plum" jäm'


@pytest.fixture
def keyring(monkeypatch):
    kept = {}
    monkeypatch.setattr(secrets, "read", lambda name: kept.get(name) or None)
    monkeypatch.setattr(secrets, "write", kept.__setitem__)
    return kept


def test_no_plain_copy_stays_and_everything_goes_on_working(app, lived, home, tmp_path):
    lived("I keep bees in Vastervik.")
    old = app.backups.make()
    app.settings.update(backup_folder=str(tmp_path / "safe"))
    app.backups.make()
    (home / "damaged").mkdir()
    shutil.copy(old.path, home / "damaged" / "companion-2026-01-01-1.db")
    assert not app.encryption.turn_on(PHRASE).remembered
    lived("Vastervik is windy.")
    app.backups.make()
    assert holds(tmp_path, b"astervik") == holds(tmp_path, b"SQLite format") == []
    assert {"S1.1", "S2.1"} <= {each.id for each in app.memory.search("Vastervik")}
    app.backups.restore(old.path)
    assert (len(app.sessions.list()), holds(tmp_path, b"astervik")) == (1, [])
    app.encryption.turn_off()
    app.close()
    assert len(holds(tmp_path, b"SQLite format")) == len(list(tmp_path.rglob("*.db"))) == 5
    with Companion(home) as again:
        assert all(check.ok for check in again.doctor())


def test_without_a_keyring_it_asks_and_a_wrong_passphrase_is_not_called_damage(app, lived, home):
    lived("I keep bees.")
    app.encryption.turn_on(PHRASE)
    app.close()
    for given in (None, "another one"):
        with pytest.raises(errors.PassphraseNeeded) as needed:
            Companion(home, passphrase=given)
        assert needed.value.wrong == bool(given)
    (home / "encryption.json").unlink()
    with Companion(home, passphrase=PHRASE) as again:
        assert len(again.sessions.list()) == 1
    with closing(sqlcipher3.connect(str(home / "companion.db"))) as shell:
        shell.execute("PRAGMA key = '{}'".format(PHRASE.replace("'", "''")))
        assert shell.execute("SELECT text FROM messages").fetchone() == ("I keep bees.",)


def test_the_keyring_remembers_relearns_and_lets_go(app, home, keyring, tmp_path):
    assert app.encryption.turn_on(PHRASE).remembered
    app.close()
    Companion(moved := shutil.move(home, tmp_path / "moved")).close()
    keyring.clear()
    Companion(moved, passphrase=PHRASE).close()
    with Companion(moved) as again:
        again.encryption.turn_off()
    assert list(keyring.values()) == [""]


def test_a_cancelled_or_refused_switch_changes_nothing(app, history, home, keyring):
    history(*(("2026-01-01", f"Hive {n} is thriving.") for n in range(2000)))
    (cancel := Cancel()).set()
    with pytest.raises(errors.Cancelled):
        app.encryption.turn_on(PHRASE, cancel=cancel)
    with pytest.raises(errors.InvalidInput):
        app.encryption.turn_on("short")
    with Companion(home), pytest.raises(errors.Busy):
        app.encryption.turn_on(PHRASE)
    with closing(sqlcipher3.connect(str(home / "companion.db"))) as browser:
        browser.execute("SELECT * FROM spaces").fetchall()
        with pytest.raises(errors.DatabaseLocked):
            app.encryption.turn_on(PHRASE)
    assert (app.encryption.status().encrypted, any(keyring.values())) == (False, False)
    assert app.sessions.list()[0].messages == 2000


def test_an_encrypted_backup_mends_a_damaged_file_and_stays_encrypted_in_a_new_folder(app, lived, home, tmp_path):
    lived("I keep bees in Vastervik.")
    app.encryption.turn_on(PHRASE)
    backup = app.backups.make().path
    app.close()
    damage(home / "companion.db")
    with pytest.raises(errors.DatabaseDamaged):
        Companion(home, passphrase=PHRASE)
    kept = Recovery(home, passphrase=PHRASE).restore().kept
    assert holds(home, b"\xa5" * 99) == [Path(kept).name]
    with Companion(tmp_path / "new") as new:
        with pytest.raises(errors.PassphraseNeeded):
            new.backups.restore(backup)
        new.backups.restore(backup, passphrase=PHRASE)
        assert (len(new.sessions.list()), new.encryption.status().encrypted) == (1, True)
    assert holds(tmp_path, b"astervik") == []


def test_a_crash_is_logged_without_what_was_said(app, monkeypatch, caplog):
    said = app.chat.say("I keep bees in Vastervik.").message.text
    monkeypatch.setattr("companion.distilling.session_job._reflect", lambda *_: {}[said])
    app.chat.close()
    assert "KeyError" in caplog.text
    assert "Vastervik" not in caplog.text

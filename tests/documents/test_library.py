import pytest

from companion import Companion
from companion.errors import InvalidInput

ASKED = "What is the wifi password at the cabin?"


@pytest.fixture
def folder(tmp_path):
    (path := tmp_path / "notes" / ".trash").mkdir(parents=True)
    (path / "old.md").write_text("The cabin wifi password was heron.")
    (path.parent / "cabin.md").write_text("# Wifi\r\nThe password is otter-77.\r\n# Bins\r\nOn Mondays.", "utf-16")
    (path.parent / "photo.txt").write_bytes(b"\x89PNG\0\xff")
    return path.parent


def test_a_note_is_recalled_with_its_source_in_its_space_alone(app, folder):
    app.spaces.add("work")
    added = app.notes.add(folder)
    assert ([each.name for each in added.notes], len(added.problems)) == (["cabin.md"], 1)
    case = app.memory.recall(ASKED).text
    assert all(part in case for part in ("cabin.md", "otter-77", f"[{added.notes[0].id}]"))
    assert "heron" not in case
    assert app.chat.say(ASKED).reply.sources == (added.notes[0].id,)
    assert "otter" not in app.memory.recall(f"{ASKED} ({added.notes[0].id})", space="work").text
    assert app.memory.recall("What is the capital of Peru?").text == ""


def test_memory_follows_a_changed_added_or_removed_file(app, folder):
    app.notes.add(folder)
    (folder / "cabin.md").write_text("The wifi password is lynx-12.")
    assert [each.text for each in app.memory.search("password")] == ["cabin: The wifi password is lynx-12."]
    (folder / "cabin.md").rename(folder / "hut.md")
    assert "hut.md" in app.memory.recall("What is the wifi password?").text
    (folder / "hut.md").unlink()
    assert app.memory.search("password") == []


def test_removing_a_folder_leaves_its_files(app, folder):
    app.notes.add(folder)
    app.notes.remove(folder)
    assert (app.notes.list(), app.memory.search("password"), (folder / "cabin.md").exists()) == ([], [], True)


def test_what_is_not_text_is_refused(app, folder):
    for path in (folder / "photo.txt", folder / "absent.md"):
        with pytest.raises(InvalidInput, match=path.name):
            app.notes.add(path)
    assert app.notes.sources() == ()


def test_an_archive_brings_copies_that_read_no_file(app, folder, tmp_path):
    app.notes.add(folder)
    app.archive.export(tmp_path / "a.zip")
    (folder / "cabin.md").write_text("Changed since.")
    with Companion(tmp_path / "other") as other:
        other.archive.import_file(tmp_path / "a.zip")
        assert "otter-77" in other.memory.recall(ASKED).text


def test_a_forget_says_that_a_note_has_it_too(app, folder):
    (folder / "home.md").write_text("I live at 14 Quillon Road in Vastervik.")
    app.notes.add(folder / "home.md")
    said = app.chat.say("I live at 14 Quillon Road in Vastervik.").message
    assert [each.id for each in app.memory.forget(said.id).staying] == ["N1"]

import hashlib
import json
import re
import shutil
import zipfile
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion import Cancel
from companion.archive import records
from companion.errors import Cancelled, InvalidInput
from companion.memory import annotations
from companion.store.memory_tables import AnnotationRow
from companion.store.tables import dated
from tests.scripted import notes

ADDRESS = "I live at 14 Quillon Road."


@pytest.fixture(autouse=True)
def facts(server, reads):
    server.kinds["work at"] = "employer"
    reads(ADDRESS, "You live at 14 Quillon Road. (identity)")
    reads("My sister Noor is diabetic.", "Your sister Noor is diabetic. (health)", people=["Noor: sister"])
    for firm in ("Birchline", "Tarn"):
        reads(f"I work at {firm}.", f"You work at {firm}. (work)")


def contents(path, folder="records/"):
    with zipfile.ZipFile(path) as packed:
        return {name: packed.read(name).decode() for name in packed.namelist() if name.startswith(folder)}


def sound(app):
    return all(check.ok for check in app.doctor() if check.name in ("database", "index", "reach"))


def annotate(app, ref):
    with app._rt.db.write() as tx:
        session, number = map(int, ref[1:].split("."))
        (space,) = tx.sql("SELECT space_id FROM sessions WHERE id = ?", [session])[0]
        about = {"family": annotations.MOVE, "kind": "asked", "text": "A move.", "numbers": [number]}
        tx.add(AnnotationRow(space_id=space, session_id=session, **about, **dated(app._rt.clock())))


SAID = st.sampled_from(["My sister Noor is diabetic.", "I work at Birchline.", "I work at Tarn.", ADDRESS, "See S1."])
SAID |= st.sampled_from(["Remember that I go by Sam.", "Remind me on Friday to call.", " <b>\u2028\r\n[[x]] 😀 \x1a"])
STEPS = st.tuples(
    st.sampled_from(["say", "close", "edit", "regenerate", "core", "annotate", "forget", "correct"]),
    st.sampled_from(["personal", "work"]),
    SAID,
)


def live(app, clock, steps):
    app.personas.edit(app.personas.add("Wren").name, {"manner": "Be dry."}, tools=["search_memory"])
    app.spaces.add("work", schema="project", persona="Wren")
    app.spaces.allow("work", "personal")
    for step, space, text in steps:
        turn = app.chat.say(text, space=space)
        said = turn.message
        {
            "edit": lambda: app.chat.edit(said.id, "I play the oboe."),  # noqa: B023
            "regenerate": lambda: app.chat.regenerate(said.id),  # noqa: B023
            "core": lambda: app.core.mark(said.id),  # noqa: B023
            "annotate": lambda: annotate(app, said.id),  # noqa: B023
            "forget": lambda: app.memory.forget(said.id),  # noqa: B023
        }.get(step, lambda: None)()
        if step in ("close", "correct") and app.chat.close(space=space).distilled and step == "correct":
            app.sessions.correct(said.session, {"summary": "In my own words."})
        clock.advance(minutes=1, days=9 * (step == "close"))
    app.projects.add_line(project := app.projects.add("Shed").id, "figure", "Roof", amount="12.50")
    for session in app.sessions.list()[:1]:
        app.projects.move(session.id, project)
    app.jobs.work()


def test_export_import_export_gives_the_same_records(another, clock, tmp_path):
    kinds = set()

    @settings(max_examples=8)
    @given(st.lists(STEPS, min_size=5, max_size=10))
    def check(steps):
        live(first := another(), clock, steps)
        first.archive.export(tmp_path / "1.zip")
        (second := another()).archive.import_file(tmp_path / "1.zip")
        assert second.archive.import_file(tmp_path / "1.zip").messages == 0
        second.archive.export(tmp_path / "2.zip")
        assert contents(tmp_path / "2.zip", "") == contents(tmp_path / "1.zip", "")
        kinds.update(name for name, text in contents(tmp_path / "1.zip").items() if text)

    check()
    elsewhere = ("aliases", "notes", "originals", "pictures", "relations", "project_notes")
    assert kinds >= {kind.file for kind in records.KINDS if kind.name not in elsewhere}


def test_any_two_histories_merge_whole_and_once(another, clock, tmp_path):
    def said(app):
        listed = (each for space in ("personal", "work") for each in app.sessions.list(space=space))
        return sorted(m.text for each in listed for m in app.sessions.open(each.id).messages)

    @settings(max_examples=8)
    @given(st.lists(STEPS, min_size=3, max_size=6), st.lists(STEPS, min_size=3, max_size=6))
    def check(ours, theirs):
        live(other := another(), clock, theirs)
        live(app := another(), clock, ours)
        both = sorted(said(app) + said(other))
        other.archive.export(tmp_path / "theirs.zip")
        app.archive.import_file(tmp_path / "theirs.zip")
        app.archive.export(tmp_path / "1.zip")
        app.archive.import_file(tmp_path / "theirs.zip")
        app.archive.export(tmp_path / "2.zip")
        assert (said(app), sound(app)) == (both, True)
        assert contents(tmp_path / "2.zip") == contents(tmp_path / "1.zip")

    check()


def test_every_table_is_exported_or_known_to_be_derived():
    from sqlmodel import SQLModel

    working = {"jobs", "state", "traces", "trace_parts", "note_sources", "withheld"}
    assert set(SQLModel.metadata.tables) == set(records.BY_NAME) | working


def test_colliding_ids_move_and_old_mentions_follow(app, lived, another, tmp_path, last_message):
    lived("I work at Birchline.")
    lived("As I said in S1.1, it is a small firm.")
    app.archive.export(tmp_path / "a.zip")
    other = another()
    other.chat.say("I work at Tarn.")
    other.chat.close()
    other.archive.import_file(tmp_path / "a.zip")
    assert [each.id for each in other.sessions.list()] == ["S3", "S2", "S1"]
    assert [m.session for m in other.chat.thread()] == ["S3", "S3", "S2", "S2", "S1", "S1"]
    assert other.sessions.open("S2").messages[0].aliases == (("S1", "S3"),)
    assert other.sessions.open("S3").artifact.quotes[0].message == "S3.1"
    other.sessions.distil_again("S3")
    other.jobs.work()
    assert [(c.object, c.status) for c in other.claims.list()] == [("You work at Tarn.", "current")]
    assert other.chat.say("Open S2").message.session == "S4"
    assert "As I said in S3.1" in last_message()


def test_a_session_continued_in_both_places_keeps_both_endings(app, another, tmp_path):
    app.chat.say("I keep bees.")
    app.archive.export(tmp_path / "a.zip")
    (other := another()).archive.import_file(tmp_path / "a.zip")
    app.chat.say("They swarmed.")
    other.chat.say("They are calm.")
    other.archive.export(tmp_path / "b.zip")
    assert app.archive.import_file(tmp_path / "b.zip").messages == 2
    assert app.sessions.open("S1").messages[2].versions == ("S1.3", "S1.5")
    app.chat.switch("S1.5")
    assert app.sessions.open("S1").messages[2].text == "They are calm."


@pytest.mark.parametrize(
    "scope", [{"session": "s2"}, {"space": "work"}, {"since": date(2026, 3, 4), "until": date(2026, 3, 4)}]
)
def test_a_partial_export_holds_nothing_else(app, lived, another, tmp_path, scope):
    app.spaces.add("work")
    lived(ADDRESS)
    lived("My sister Noor is diabetic.", space="work")
    app.chat.save_draft(ADDRESS)
    assert app.archive.export(tmp_path / "a.zip", **scope).sessions == 1
    assert "Quillon" not in str(contents(tmp_path / "a.zip", ""))
    (other := another()).archive.import_file(tmp_path / "a.zip")
    assert ([each.id for each in other.sessions.list(space="work")], sound(other)) == (["S2"], True)
    assert other.claims.list(space="work") == app.claims.list(space="work") != []


@pytest.mark.parametrize("target", ["S1", "S1.1", "C1"])
def test_what_was_forgotten_is_not_exported_and_an_old_archive_does_not_bring_it_back(
    app, server, lived, home, tmp_path, target
):
    server.script("Quillon Road is lovely.", "Good.", notes(summary="They live on Quillon Road."))
    lived(ADDRESS, "I keep bees.")
    app.archive.export(tmp_path / "old.zip")
    app.memory.forget(target)
    assert app.archive.import_file(tmp_path / "old.zip").messages == 0
    app.archive.export(tmp_path / "new.zip")
    assert "quillon" not in str(contents(tmp_path / "new.zip", "")).lower()
    assert not any(b"uillon" in path.read_bytes() for path in home.rglob("*") if path.is_file())


def test_the_readable_copy_is_linked_and_inert(app, lived, tmp_path):
    lived("I work at Birchline. <img src=x> ![a](http://example.invalid/a) `a < b`")
    app.sessions.rename("S1", "../up]] | <b>")
    app.archive.export(tmp_path / "a.zip")
    pages = contents(tmp_path / "a.zip", "markdown/")
    names = {name.rpartition("/")[2].removesuffix(".md") for name in pages}
    assert names == {"Index", "Space 1", "2026-03-03 up b (S1)"}
    assert set(re.findall(r"\[\[([^|#\]]+)", str(pages))) == {"Space 1", "2026-03-03 up b (S1)"}
    assert (
        "&lt;img src=x> !&#91;a](http://example.invalid/a) `a < b`"
        in pages["markdown/Sessions/2026-03-03 up b (S1).md"]
    )


@pytest.mark.parametrize(
    ("name", "old", "new", "mend", "why"),
    [
        ("records/messages.jsonl", "bees", "wasps", False, "checksum"),
        ("records/messages.jsonl", '"user"', '"boss"', True, "line 1 of records/messages.jsonl: role"),
        ("records/messages.jsonl", '"session_id": 1', '"session_id": 7', True, "points at nothing"),
        ("records/artifacts.jsonl", '"summary"', '"gist"', True, "lacks a part"),
        ("manifest.json", '"format": 1', '"format": 99', False, "Update Companion"),
    ],
)
def test_a_damaged_or_newer_archive_changes_nothing(app, lived, another, tmp_path, name, old, new, mend, why):
    lived("I keep bees.")
    app.archive.export(tmp_path / "a.zip")
    shutil.unpack_archive(tmp_path / "a.zip", folder := tmp_path / "unpacked")
    (folder / name).write_text((folder / name).read_text().replace(old, new))
    manifest = json.loads((folder / "manifest.json").read_text())
    manifest["checksums"] |= {name: hashlib.sha256((folder / name).read_bytes()).hexdigest()} if mend else {}
    (folder / "manifest.json").write_text(json.dumps(manifest))
    other = another()
    with pytest.raises(InvalidInput, match=why):
        other.archive.import_file(folder)
    assert other.sessions.list() == []


def test_a_cancelled_export_leaves_the_old_file_and_nothing_else_is_overwritten(app, lived, home, tmp_path):
    lived("I keep bees.")
    (folder := tmp_path / "out").mkdir()
    app.archive.export(folder / "a.zip")
    old = (folder / "a.zip").read_bytes()
    lived("I play the oboe.")
    cancel = Cancel()
    with pytest.raises(Cancelled):
        app.archive.export(folder / "a.zip", report=lambda _: cancel.set(), cancel=cancel)
    assert [path.read_bytes() for path in folder.iterdir()] == [old]
    with pytest.raises(InvalidInput, match="not a Companion archive"):
        app.archive.export(home / "companion.db")


def test_an_export_replaces_only_an_archive_that_was_named(app, lived, tmp_path):
    lived("I keep bees.")
    first, second = app.archive.export(tmp_path), app.archive.export(tmp_path, session="S1")
    assert second.path == first.path.replace(".zip", "-2.zip")
    assert app.archive.export(first.path).path == first.path
    with zipfile.ZipFile(theirs := tmp_path / "chats.zip", "w") as packed:
        packed.writestr("conversations.json", "[]")
    with pytest.raises(InvalidInput, match="not a Companion archive"):
        app.archive.export(theirs)
    assert zipfile.Path(theirs, "conversations.json").read_text() == "[]"


@pytest.mark.parametrize("where", ["here, and it is imported again", "in a store that renumbered it"])
def test_a_forgotten_attachment_is_gone_across_an_import(app, another, server, tmp_path, where):
    (letter := tmp_path / "letter.txt").write_text("The scan showed a cyst.")
    (recipe := tmp_path / "recipe.txt").write_text("Knead the dough.")
    app.chat.say("Please read this.", attachments=[letter])
    path = app.archive.export(tmp_path).path
    if where.startswith("here"):
        (store := app).memory.forget("S1")
        store.archive.import_file(path)
    else:
        (store := another()).chat.say("What does this make?", attachments=[recipe])
        store.archive.import_file(path)
        store.memory.forget("S2")
    assert store.memory.search("cyst") == []
    assert [each.name for each in store.notes.list()] == ["recipe.txt"] * (store is not app)

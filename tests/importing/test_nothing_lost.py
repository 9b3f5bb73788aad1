"""Documents inside exports, files as people save them, and importing again."""

import json
import subprocess
import sys
import zipfile

import pytest

from companion import errors
from companion.importing.readers import chatgpt
from tests.importing import samples
from tests.importing.samples import HIVES, NOON, REPLY
from tests.store.looking import holds

LEASE = "The lease on Quillon Farm ends in May."


@pytest.fixture
def load(app, tmp_path):
    def run(content):
        (path := tmp_path / "export").write_text(content if isinstance(content, str) else json.dumps(content))
        return app.archive.import_file(path)

    return run


def documents(app):
    return [app.notes.read(each.id) for each in sorted(app.notes.list(), key=lambda each: each.id)]


def with_documents():
    chat = samples.claude(("human", "Read this."), ("assistant", "Done."))
    asked, answered = chat["chat_messages"]
    asked |= {
        "attachments": [{"file_name": "lease.txt", "extracted_content": LEASE}],
        "files": [{"file_name": "a.png"}],
    }
    calls = [
        ("artifacts", {"id": "n", "command": "create", "title": "Notice", "content": "We leave in May."}),
        ("artifacts", {"id": "n", "command": "update", "old_str": "May", "new_str": "June"}),
        ("create_file", {"path": "/out/count.py", "file_text": "def f():\n    return 1"}),
        ("web_search", {"query": "leases"}),
    ]
    answered["content"] += [{"type": "tool_use", "name": name, "input": given} for name, given in calls]
    return [chat]


def test_claudes_documents_are_attachments_and_the_rest_is_counted(app, load):
    result = load(with_documents())
    assert documents(app) == [
        ("lease.txt", LEASE),
        ("Notice", "We leave in June."),
        ("count.py", "def f():\n    return 1"),
    ]
    assert {each.reason: each.count for each in result.skips} == {
        "the model's reasoning": 2,
        "a tool's call or result": 1,
        "a picture or file whose content is not in the chat": 1,
    }
    assert app.memory.search("Quillon Farm lease")[0].id == "N1"


def test_importing_again_adds_the_documents_once_and_no_forgotten_one(app, home, load):
    load([samples.claude(("human", "Read this."), ("assistant", "Done."))])
    assert [load(with_documents()).attachments for _ in range(2)] == [3, 0]
    assert app.sessions.open("S1").messages[0].text == "Read this.\n\nAttached: lease.txt (N1)"
    app.memory.forget("S1.1")
    assert (load(with_documents()).attachments, len(documents(app)), holds(home, b"uillon")) == (0, 2, [])


def test_a_chatgpt_canvas_is_an_attachment(app, load):
    canvas = json.dumps({"name": "Lease", "type": "document", "content": LEASE})
    load([samples.chatgpt(("user", "Draft it."), ("assistant", canvas, {"recipient": "canmore.create_textdoc"}))])
    assert documents(app) == [("Lease", LEASE)]


def test_chatgpt_chats_that_share_their_first_messages_store_them_once(app, load):
    first = samples.chatgpt(("user", HIVES), ("assistant", REPLY))
    branch = samples.chatgpt(("user", HIVES), ("assistant", REPLY), ("user", "Ten jars.")) | {"id": "c2"}
    assert [load([first, branch]).messages for _ in range(2)] == [3, 0]
    assert [each.messages for each in app.sessions.list()] == [2, 1]


def test_a_chatgpt_chat_that_an_earlier_release_imported_is_not_doubled(app, load, monkeypatch):
    chat = [samples.chatgpt(("user", HIVES), ("assistant", REPLY))]
    with monkeypatch.context() as earlier:
        whole = chatgpt.Chat
        earlier.setattr(chatgpt, "Chat", lambda *given, **_: whole(*given))
        load(chat)
    assert load(chat).messages == 0


def test_sillytavern_lines_that_were_hidden_are_kept_once(app, load):
    whole = samples.sillytavern(*((n % 2 == 0, f"Line {n}.", (NOON + n) * 1000) for n in range(4)))
    hidden = whole.replace('"mes"', '"is_system": true, "mes"', 2)
    notice = json.dumps({"name": "SillyTavern System", "is_system": True, "mes": "Welcome", "extra": {"type": "help"}})
    assert [load(each).messages for each in (hidden + notice, whole)] == [4, 0]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ({"data_files": [{"category": "conversations", "export_url": "x"}]}, "Download the ZIP"),
        ([{"author": "me", "body": "Hello"}], "keys author, body"),
    ],
)
def test_json_that_is_no_chat_is_named_for_what_it_is(load, content, said):
    with pytest.raises(errors.InvalidInput, match=said):
        load(json.dumps(content, indent=2))


def test_a_pretty_printed_array_is_read(load):
    assert (
        load(json.dumps([{"session": 1, "role": "user", "text": each} for each in (HIVES, REPLY)], indent=2)).messages
        == 2
    )


@pytest.mark.parametrize(("name", "front"), [("2024-03-09.md", ""), ("Walk.md", "---\ndate: 2024-03-09\n---\n")])
def test_a_dated_note_belongs_to_its_date(app, tmp_path, name, front):
    (tmp_path / name).write_text(f"{front}Climbed Pendle Hill.")
    app.notes.add(tmp_path / name)
    assert "Pendle" in app.memory.recall("What did I do on 9 March 2024?").text


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16"])
def test_a_note_and_standard_input_are_read_as_they_were_saved(app, tmp_path, environment, encoding):
    text = "The café in Malmö costs €5."
    (note := tmp_path / "note.txt").write_bytes(text.encode(encoding))
    subprocess.run(
        [sys.executable, "-m", "companion", "say", "-"], env=environment, input=note.read_bytes(), check=True
    )
    assert (app.notes.peek(note), app.sessions.open("S1").messages[0].text) == (text, text)


def test_doctor_names_an_unreadable_note_and_a_misspelt_setting(app, home, tmp_path):
    (note := tmp_path / "note.txt").write_text(LEASE)
    app.notes.add(note)
    note.write_bytes(bytes(range(256)))
    (home / "settings.json").write_text(json.dumps(app.settings.current().model_dump() | {"backup_foldr": "x"}))
    failed = {each.name: each.detail for each in app.doctor() if not each.ok}
    assert ("note.txt" in failed["notes"], "Did you mean backup_folder" in failed["settings"]) == (True, True)


def test_the_vault_names_files_by_date_and_title_and_leaves_code_alone(app, history, tmp_path):
    history(("2024-03-09", "Is ../a <b> fine?\n\n    if a < b:\n        pass"))
    app.archive.export(tmp_path / "out.zip")
    with zipfile.ZipFile(tmp_path / "out.zip") as archive:
        page = archive.read(f"markdown/Sessions/{(name := '2024-03-09 Is a b fine if a b pass (S1)')}.md").decode()
        assert f"[[{name}|" in archive.read("markdown/Space 1.md").decode()
    assert page.startswith("---\naliases: [S1]\n---")
    assert ("a &lt;b>" in page, ">     if a < b:" in page) == (True, True)

import json
from datetime import datetime

import pytest

from tests.scripted import Reply


@pytest.fixture
def as_json(command):
    def run(*arguments):
        result = command(*arguments, "--json")
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)

    return run


def test_the_main_job_keeps_its_json_contract(as_json):
    said = as_json("say", "I keep bees.")
    assert said.items() >= {"session": "S1", "message": "S1.1", "reply": "I see.", "reply_id": "S1.2"}.items()
    assert as_json("show", "s1")["artifact"] is None
    assert as_json("close") == {"session": "S1", "distilled": True}
    assert as_json("work") == {"done": 0, "failed": 0}
    (listed,) = as_json("sessions", "--space", "personal")
    assert datetime.fromisoformat(listed.pop("started")).tzinfo
    assert listed == {"id": "S1", "title": "I keep bees", "state": "distilled", "messages": 2}
    shown = as_json("show", "S1")
    assert shown.keys() >= {"id", "title", "artifact", "messages", "annotations"}
    assert shown["messages"][0].keys() >= {"id", "role", "text", "at", "source_id"}
    assert shown["artifact"]["quotes"] == [{"text": "I keep bees.", "message": "S1.1", "context": "I keep bees."}]
    assert as_json("catalogue").keys() == {"text", "tokens", "ids"}
    assert as_json("show", f"D{shown['started'][:4]}").keys() == {
        "id",
        "title",
        "text",
        "children",
        "labels",
        "written",
        "edited",
    }
    assert as_json("doctor")["ok"] is True


def test_chat_talks_survives_a_fault_and_closes_on_quit(command, server, as_json):
    server.script(Reply(status=500), "Hello, beekeeper.")
    result = command("chat", stdin="I keep bees.\nI keep bees.\n")
    assert "saved as S1.1" in result.stderr
    assert "Hello, beekeeper." in result.stdout
    assert as_json("sessions")[0]["state"] == "closed"


def test_settings_round_trip(command):
    assert command("config", "set", "idle_minutes", "30").returncode == 0
    assert command("config", "get", "idle_minutes").stdout == "30\n"


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (("show", "S9"), "S9"),
        (("say", " "), "empty"),
        (("sessions", "--space", "nope"), "personal"),
        (("config", "set", "idle_minutes", "-3"), "greater than 0"),
        (("config", "get", "idle_minute"), "idle_minutes"),
        (("config", "key"), "keyring"),
        (("restore", "--space", "work"), "every space"),
        (("notes", "add", "x" * 300), "too long"),
        (("notes", "add", "~nobody-at-all/x"), "No such file"),
        (("spaces", "add", "x", "--schema", "~nobody-at-all/x.toml"), "No such file"),
        (("spaces", "add", "x", "--model", "a\udcff"), "a\ufffd"),
        (("config", "set", "backup_folder", "/a\udcff"), "not valid text"),
        (("export", "out.zip", "--session", ""), "ID"),
        (("why", "S1.2", "--space", "nope"), "personal"),
    ],
)
def test_a_failure_is_a_sentence_and_no_traceback(command, arguments, named):
    result = command(*arguments, stdin="sesame\n")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert named in result.stderr


def test_text_cannot_drive_the_terminal(command, server):
    server.script("\x1b[2J[bold]x[/nope]")
    printed = command("say", "\x1b]0;title\x07 [red]hi[/blue]").stdout + command("sessions").stdout
    assert "\x1b" not in printed
    assert "[red]hi[/blue]" in printed


def test_doctor_reports_a_damaged_database_as_json(command, home):
    home.mkdir()
    (home / "companion.db").write_bytes(b"rubbish" * 999)
    result = command("doctor", "--json")
    assert (result.returncode, json.loads(result.stdout)["ok"]) == (1, False)


def test_setup_with_yes_keeps_the_chosen_model_and_finds_an_embedder(as_json):
    assert as_json("setup", "--yes") == {"ollama": "0.24.0", "model": "chat", "embed_model": "embed"}


def test_the_memory_commands_keep_their_json_contract(as_json, command, tmp_path):
    path = tmp_path / "chats.jsonl"
    path.write_text('{"session": 1, "role": "user", "text": "My kayak is green.", "id": "m1"}\nbroken\n')
    assert as_json("spaces", "add", "boats") == {
        "name": "boats",
        "schema": "companion",
        "persona": "companion",
        "model": "",
        "reads": [],
    }
    assert as_json("import", path, "--space", "boats").items() >= {"sessions": 1, "messages": 1, "skipped": 1}.items()
    assert (
        as_json("search", "-kayak", "--space", "boats")[0].items()
        >= {"id": "S1.1", "text": "My kayak is green."}.items()
    )
    lines = command("recall", "-", "--json", "--space", "boats", stdin="Is my kayak green?\n\nThanks\n").stdout
    asked, blank, thanks = map(json.loads, lines.splitlines())
    assert asked["ranked"] == asked["case"]["messages"] == [{"id": "S1.1", "source_id": "m1"}]
    assert blank == thanks == {"ranked": [], "case": {"text": "", "tokens": 0, "messages": []}}
    reply = as_json("say", "Is my kayak green?")["message"]
    assert as_json("why", reply, "--missing", "green kayak")["missing"]["stage"] == "access"
    assert as_json("regenerate", reply)["reply_id"] == "S2.3"
    assert as_json("reindex") == {"pieces": 3}


def test_leaving_messages_on_another_branch_is_said_and_a_named_space_limits_ids(app, command):
    app.chat.say("I keep bees.")
    app.chat.say("I am vegetarian.")
    app.spaces.add("work")
    assert command("show", "S1", "--space", "work").returncode == 1
    assert "companion switch S1.4" in command("regenerate", "S1.2").stderr

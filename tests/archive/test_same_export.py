"""Two machines that each imported the same export, and are then merged."""

import json

import pytest

from companion.store import tombstones
from tests.documents import samples as documents
from tests.importing import samples
from tests.importing.test_whole_exports import EXPORT, PROJECT

LOCKS = "The shed's code is 4821. The gate's code is 7390. I keep bees."
SAID = (("user", LOCKS), ("assistant", "Good to know."), ("user", "My cat is called Quillon."))
LINES = [{"session": "1", "at": "2025-06-16T12:00:00+00:00", "role": "user", "text": "ok"}] * 2
EXPORTS = {
    **{name: {"chats.jsonl" if name == "SillyTavern" else "chats.json": text} for name, text in samples.EACH.items()},
    "with files": EXPORT,
    "with a project": {
        "conversations.json": json.dumps([samples.claude(("human", samples.HIVES)) | {"project_uuid": "p1"}]),
        "projects.json": json.dumps([PROJECT]),
    },
    "without IDs": {"chats.jsonl": "\n".join(map(json.dumps, LINES))},
}


@pytest.fixture
def bring(tmp_path):
    def bring(members, *apps):
        (path := tmp_path / "export.zip").write_bytes(documents.zipped(members))
        first, *_ = [app.archive.import_file(path) for app in apps]
        return first

    return bring


@pytest.fixture
def merge(tmp_path):
    def merge(source, target):
        (path := tmp_path / "archive.zip").unlink(missing_ok=True)
        source.archive.export(path)
        return target.archive.import_file(path)

    return merge


def chatgpt(*said):
    return {"conversations.json": json.dumps([samples.chatgpt(*said)])}


def held(app):
    queries = ("text FROM messages", "opening FROM sessions", "name FROM notes", "name FROM projects")
    with app._rt.db.read() as tx:
        return [[each for (each,) in tx.sql(f"SELECT {query} ORDER BY id")] for query in queries]


@pytest.mark.parametrize("name", EXPORTS)
def test_nothing_is_doubled(app, another, bring, merge, name):
    bring(EXPORTS[name], app, other := another())
    before = held(app)
    assert (merge(other, app).messages, held(app)) == (0, before)


@pytest.mark.parametrize("name", ["with files", "with a project"])
def test_nor_by_importing_the_export_after_the_merge(app, another, bring, merge, name):
    app.chat.say("Hello.")
    bring(EXPORTS[name], other := another())
    merge(other, app)
    before = held(app)
    assert (bring(EXPORTS[name], app).messages, held(app)) == (0, before)


def test_a_later_export_carries_the_session_on(app, another, bring, merge):
    bring(chatgpt(*SAID[:2]), app)
    bring(chatgpt(*SAID), other := another())
    merge(other, app)
    assert [each.text for each in app.sessions.open("S1").messages] == [text for _, text in SAID]


def test_other_words_in_the_same_place_are_kept(app, another, bring, merge):
    for each, text in ((app, "ok"), (other := another(), "no")):
        bring({"chats.jsonl": json.dumps(LINES[0] | {"text": text})}, each)
    merge(other, app)
    assert held(app)[:2] == [["ok", "no"], ["ok", "no"]]


@pytest.mark.parametrize("is_here", [True, False])
@pytest.mark.parametrize(("ref", "secret"), [("S1.3", "Quillon"), ("S1", "bees"), ("C1", "4821")])
def test_what_either_forgot_stays_forgotten(app, another, bring, merge, reads, ref, secret, is_here):
    reads("The shed's code is 4821.", "The shed's code is 4821. (other)")
    bring(chatgpt(*SAID), app, other := another())
    forgetter = app if is_here else other
    forgetter.sessions.distil_again("S1")
    forgetter.jobs.work()
    forgetter.memory.forget(ref)
    expected = held(forgetter)[0]
    merge(other, app)
    assert held(app)[0] == expected
    assert secret not in str(held(app))


def test_cuts_on_both_sides_add_up_and_leave_nothing_to_test_a_guess_against(app, another, bring, merge, reads):
    codes = [reads(each, f"{each} (other)") for each in ("The shed's code is 4821.", "The gate's code is 7390.")]
    bring(chatgpt(*SAID), app)
    merge(app, other := another())
    merge(app, untouched := another())
    for each, code in zip((app, other), codes, strict=True):
        each.sessions.distil_again("S1")
        each.jobs.work()
        each.memory.forget(next(claim.id for claim in each.claims.list() if claim.text == code))
    assert held(app)[0][0] == "[forgotten] The gate's code is 7390. I keep bees."
    with app._rt.db.read() as tx:
        gone, ((uuid,),) = tombstones.every(tx), tx.sql("SELECT uuid FROM messages WHERE id = 1")
    for kind in ("sentence", "evidence"):
        guesses = (tombstones.of_words(kind, uuid, f"The shed's code is {pin}.") for pin in range(4000, 5000))
        assert sum(not gone.isdisjoint(each) for each in guesses) > 20
    merge(other, app)
    merge(app, untouched)
    assert held(app)[0][0].endswith("[forgotten] I keep bees.")
    assert "code" not in held(app)[0][0] + held(untouched)[0][0]

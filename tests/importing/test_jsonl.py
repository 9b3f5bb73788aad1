import json
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.errors import InvalidInput

ROWS = [
    {
        "session": "trip",
        "role": "user",
        "text": "We land in Malmö.",
        "at": "2026-03-02T18:05:00+01:00",
        "speaker": "Ana",
        "id": "m1",
    },
    {"session": 2, "role": "user", "text": "ok", "at": 1772471100},
    {"session": "trip", "role": "assistant", "text": "Safe\u2028travels.", "at": 1772471100000, "id": 17},
    {"session": 2, "role": "user", "text": "ok", "at": 1772471100},
]


@pytest.fixture
def load(app, tmp_path):
    def run(rows, encoding="utf-8", between="\n"):
        path = tmp_path / "chats.jsonl"
        lines = (row if isinstance(row, str) else json.dumps(row, ensure_ascii=False) for row in rows)
        path.write_bytes(between.join(lines).encode(encoding))
        return app.archive.import_file(path)

    return run


@pytest.mark.parametrize(
    ("encoding", "between"), [("utf-8", "\n"), ("utf-8-sig", "\r\n\r\n"), ("utf-16", "\r\n"), ("utf-16-be", "\n")]
)
def test_order_sessions_times_and_ids_are_kept(app, load, encoding, between):
    result = load(ROWS, encoding, between)
    assert (result.sessions, result.messages, result.skips) == (2, 4, ())
    trip = app.sessions.open("S1").messages
    assert [(m.text, m.source_id, m.speaker) for m in trip] == [
        ("We land in Malmö.", "m1", "Ana"),
        ("Safe\u2028travels.", "17", None),
    ]
    assert {m.at for m in (*trip, *app.sessions.open("S2").messages)} == {datetime(2026, 3, 2, 17, 5, tzinfo=UTC)}
    assert app.memory.recall("Where does Ana land?").messages[0].source_id == "m1"


def test_importing_again_adds_only_what_is_new(app, load):
    load(ROWS)
    assert load(ROWS).messages == 0
    result = load([*ROWS, {"session": "trip", "role": "user", "text": "We are here."}])
    assert (result.sessions, result.messages, result.already_present) == (0, 1, 4)
    assert app.sessions.open("S1").messages[-1].id == "S1.3"


def test_what_is_skipped_is_counted_with_its_reason(load):
    good = ROWS[0]
    result = load([good, "{broken", good | {"role": "system"}, good | {"text": " "}, good | {"at": "01/02/2024"}, "{"])
    assert [(each.count, each.first_line) for each in result.skips] == [(2, 2), (1, 3), (1, 4), (1, 5)]


@pytest.mark.parametrize(
    ("rows", "encoding"),
    [([], "utf-8"), (["a,b"], "utf-8"), ([ROWS[1], "[" * 3_000_000], "utf-8")],
)
def test_a_file_that_cannot_be_read_changes_nothing(app, load, rows, encoding):
    with pytest.raises(InvalidInput, match=r"chats\.jsonl"):
        load(rows, encoding)
    assert app.sessions.list() == []


def test_any_values_give_an_import_or_a_counted_skip(load):
    anything = st.recursive(st.none() | st.booleans() | st.floats() | st.integers() | st.text(), st.lists, max_leaves=3)

    @given(st.dictionaries(st.sampled_from(list(ROWS[0])), anything, max_size=2))
    def check(changes):
        result = load([ROWS[1], ROWS[0] | changes])
        assert result.messages + result.already_present + sum(each.count for each in result.skips) == 2

    check()


def test_recent_sessions_are_left_to_jobs_and_say_that_they_were_only_read(app, server, load):
    load([ROWS[0], ROWS[0] | {"session": "old", "at": "2019-01-01"}])
    assert (server.chats, [job.subject for job in app.jobs.list()]) == ([], ["S1"])
    app.jobs.work()
    assert app.sessions.open("S1").artifact.by_participant is False


def test_an_array_with_an_object_on_each_line_is_read_whole(load):
    result = load(["[", *(json.dumps(row) + "," for row in ROWS[:-1]), ROWS[-1], "]"])
    assert (result.messages, result.skips) == (4, ())

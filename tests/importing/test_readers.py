import json
import zipfile
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion import Cancel
from companion.errors import Cancelled, InvalidInput
from companion.importing import json_stream
from tests.importing.samples import DAY, EACH, HIVES, NOON, REPLY, chatgpt, claude, openwebui, sillytavern


@pytest.fixture
def load(app, tmp_path):
    def run(content, encoding="utf-8", **options):
        content = content if isinstance(content, str | bytes) else json.dumps(content)
        (tmp_path / "export").write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return app.archive.import_file(tmp_path / "export", **options)

    return run


def texts(app):
    return [[m.text for m in app.sessions.open(each.id).messages] for each in app.sessions.list()]


def packed(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("product", EACH)
@pytest.mark.usefixtures("no_portrait")
def test_each_format_is_told_by_its_content_and_recalled_at_once(app, load, product, encoding):
    result = load(EACH[product].replace("\n", "\r\n"), encoding)
    assert (result.format, texts(app)) == (product, [[HIVES, REPLY]])
    assert [m.role for m in app.sessions.open("S1").messages] == ["user", "assistant"]
    assert HIVES in app.memory.recall("How many hives do I keep?").text
    assert load(EACH[product]).messages == 0


def test_chatgpt_keeps_only_what_was_said_on_the_kept_path(app, load):
    voice = {"content": {"parts": [{"asset_pointer": "x"}, {"content_type": "audio_transcription", "text": "Aloud."}]}}
    chat = chatgpt(
        ("system", "Be kind."),
        ("user", "Secret profile", {"metadata": {"is_visually_hidden_from_conversation": True}}),
        ("user", "", voice | {"create_time": None}),
        ("assistant", "search('bees')", {"recipient": "web"}),
        ("tool", "Results"),
        ("assistant", "Hmm", {"content": {"content_type": "thoughts"}}),
        (
            "assistant",
            'Yes【3†source】, in \ue200entity\ue202["city","Lund",0]\ue201.\ue200cite\ue202turn0\ue201 \ud83d',
        ),
    )
    chat["mapping"]["other"] = chat["mapping"]["c1-6"] | {"parent": "c1-2"}
    result = load([chat, chatgpt(("user", "Private."), key="c2", is_do_not_remember=True), {"title": "No mapping"}])
    assert texts(app) == [["Aloud.", "Yes, in Lund. \ufffd"]]
    assert [each.count for each in result.skips] == [3, 2, 1, 1, 1]
    assert app.sessions.list()[0].title == "Bees"


def test_a_later_export_adds_only_what_is_new_and_a_new_day_is_a_new_session(app, load):
    said = [("user", HIVES), ("assistant", REPLY)]
    load([chatgpt(*said)])
    result = load([chatgpt(*said, ("user", "Ten jars."), ("user", "They swarmed.", {"create_time": NOON + 3 * DAY}))])
    assert (result.sessions, result.messages, result.already_present) == (1, 2, 2)
    assert texts(app) == [[HIVES, REPLY, "Ten jars."], ["They swarmed."]]


def test_claude_follows_the_latest_leaf(app, load):
    chat = claude(("human", HIVES), ("assistant", "First try."), ("assistant", REPLY))
    for message in chat["chat_messages"][1:]:
        message["parent_message_uuid"] = "m0"
    result = load([chat, {"uuid": "blank", "chat_messages": [{"sender": "human", "text": "", "content": []}]}])
    assert (texts(app), len(result.skips)) == ([[HIVES, REPLY]], 3)


def test_open_webui_survives_old_records_and_circular_links(app, load):
    thought = '<details type="reasoning" done="true"><summary>Thought</summary>Hm.</details>\n'
    chat = openwebui(("user", HIVES), ("assistant", thought + REPLY), ("assistant", "stale"))["chat"]
    said = chat["history"]["messages"]
    said["w0"] |= {"parentId": "w2", "timestamp": NOON * 1000}
    said["w2"]["output"] = [{"type": "message", "content": [{"text": "Newer."}]}]
    load(chat)
    assert texts(app) == [[HIVES, REPLY, "Newer."]]
    assert {m.at.timestamp() for m in app.sessions.open("S1").messages} == {NOON}


@pytest.mark.parametrize("written", ["June 19, 2023 2:20pm", "2023-6-19@14h20m00s", "2023-6-19 @14h 20m 00s 682ms"])
def test_sillytavern_dates_are_read(app, load, written):
    load(sillytavern((True, HIVES, written)))
    assert f"{app.sessions.list()[0].started:%F %R}" == "2023-06-19 14:20"


def test_a_sillytavern_branch_adds_only_what_differs(app, tmp_path):
    start = (True, HIVES, NOON), (False, REPLY, NOON)
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.jsonl").write_text(sillytavern(*start) + '{"mes": "Hi", "is_system": true, "name": "System"}')
    (tmp_path / "in/b.jsonl").write_text(sillytavern(*start, (True, "Ten jars.", NOON)))
    app.archive.import_file(tmp_path / "in")
    assert texts(app) == [[HIVES, REPLY, "Ten jars."]]


def test_a_zip_of_numbered_files_is_previewed_and_imported_and_never_unpacked(app, tmp_path):
    files = {
        f"../../conversations-00{n}.json": json.dumps([chatgpt(("user", f"Hive {n}"), key=f"c{n}")]) for n in (1, 0)
    }
    path = packed(tmp_path / "export.zip", files | {"user.json": "{}", "chat.html": "<p>"})
    found = app.archive.preview(path)
    assert (found.sessions, found.messages, found.titles, found.first_day) == (2, 2, ("Bees",), date(2025, 6, 16))
    assert app.sessions.list() == []
    assert [each.where for each in app.archive.import_file(path).skips] == ["user.json"]
    assert texts(app) == [["Hive 0"], ["Hive 1"]]
    assert not list(tmp_path.parent.parent.glob("conversations*"))


def test_limits_are_named(app, load, tmp_path, monkeypatch):
    with pytest.raises(InvalidInput, match="200 times its size"):
        app.archive.import_file(packed(tmp_path / "bomb.zip", {"a.json": b" " * 60_000_000}))
    with pytest.raises(InvalidInput, match="nested"):
        load('[{"mapping": ' + "[" * 100_000)
    monkeypatch.setattr(json_stream, "LONGEST_CHAT", 2_000_000)
    with pytest.raises(InvalidInput, match="2,000,000 characters"):
        load([chatgpt(("user", "a" * 3_000_000))])


def test_a_cut_or_cancelled_import_leaves_nothing(app, load):
    many = json.dumps([chatgpt(("user", HIVES * 40), ("assistant", REPLY), key=f"c{n}") for n in range(900)])
    with pytest.raises(InvalidInput, match=r"Chat 900 .* cut short"):
        load(many[:-9])
    cancel, steps = Cancel(), []
    with pytest.raises(Cancelled):
        load(many, report=lambda step: (steps.append(step), len(steps) > 5 and cancel.set()), cancel=cancel)
    assert app.sessions.list() == []
    assert load(many).messages == 1800


ANYTHING = st.recursive(
    st.none()
    | st.booleans()
    | st.floats()
    | st.integers()
    | st.text(st.characters())
    | st.sampled_from(["w0", "c1-1"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["text", "type", "role"]), inner),
    max_leaves=3,
)


def whole_or_nothing(app, attempt):
    before = sum(each.messages for each in app.sessions.list())
    try:
        added = attempt().messages
    except InvalidInput:
        added = 0
    assert sum(each.messages for each in app.sessions.list()) == before + added


@pytest.mark.parametrize("product", EACH)
def test_any_value_anywhere_gives_an_import_or_a_refusal(app, load, product):
    lines = EACH[product].splitlines() if product == "SillyTavern" else [EACH[product]]

    def places(value):
        for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
            yield value, key
            yield from places(value[key])

    @settings(max_examples=120)
    @given(st.data())
    def check(data):
        documents = [json.loads(line) for line in lines]
        for holder, key in data.draw(st.permutations(list(places(documents))))[:2]:
            holder[key] = data.draw(ANYTHING)
        whole_or_nothing(app, lambda: load("\n".join(map(json.dumps, documents))))

    check()


def test_any_bytes_give_an_import_or_a_refusal(app, load, lived, tmp_path):
    lived(HIVES)
    app.archive.export(tmp_path / "own.zip")
    wholes = [each.encode() for each in EACH.values()] + [(tmp_path / "own.zip").read_bytes()]
    wholes.append(packed(tmp_path / "a.zip", {"conversations.json": EACH["ChatGPT"]}).read_bytes())

    @settings(max_examples=300)
    @given(st.sampled_from(wholes), st.floats(0, 1), st.binary(max_size=4), st.sampled_from([0, 1, 4, 10**6]))
    def check(whole, share, noise, dropped):
        at = int(share * len(whole))
        whole_or_nothing(app, lambda: load(whole[:at] + noise + whole[at + dropped :]))

    check()

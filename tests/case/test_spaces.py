import json
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion import Companion
from companion.errors import InvalidInput
from tests.scripted import call

NAMES = ("personal", "work", "health")
MARKS = dict(zip(NAMES, ("Quillon", "Zarbek", "Vintermoor"), strict=True))
PAIRS = st.tuples(st.sampled_from(NAMES), st.sampled_from(NAMES)).filter(lambda pair: pair[0] != pair[1])


def all_that_is_seen(app, server, space):
    """By every route to the model, with every ID that any space has."""
    start, refs = len(server.requests), ["S1", "S2.1", "S3", "S2", "N1", "N2", "N3", "D2026", "D2026-03-W2"]
    question = "Where do I live, and what is in my notes on the harbour?"
    for at in range(0, len(refs), 3):
        some = refs[at : at + 3]
        server.script(*(call("open_transcript", id=ref) for ref in some), call("search_memory", query="live"), "Ok.")
        app.chat.say(f"Open {', '.join(f'({ref})' for ref in some)}. {question}", space=space)
    server.script(call("open_transcript", id="I live in"), "Ok.")
    app.chat.private(space=space).say(question)
    asked = [app.memory.recall(question, space=space).text, app.memory.catalogue(space=space).text]
    return json.dumps([server.requests[start:], asked, [each.text for each in app.memory.search("live", space=space)]])


def test_a_space_sees_exactly_those_that_it_may_read(server, clock, tmp_path):
    numbers, crossed = count(), set()

    @settings(max_examples=8)
    @given(st.lists(st.tuples(PAIRS, st.booleans()), max_size=6), st.sampled_from(NAMES))
    def check(permissions, reader):
        with Companion(tmp_path / str(next(numbers)), clock=clock) as app:
            app.settings.update(host=server.url, model="chat")
            for name, mark in MARKS.items():
                app.spaces.add(name) if name != "personal" else None
                (note := tmp_path / "harbour.md").write_text(f"The harbour key is with {mark}.")
                app.chat.say(f"I live in {mark}. Remember that I like {mark} tea.", space=name, attachments=[note])
                app.chat.close(space=name)
            allowed = {}
            for pair, is_allowed in permissions:
                app.spaces.allow(*pair, allowed.setdefault(pair, True))
                app.spaces.allow(*pair, is_allowed)
                allowed[pair] = is_allowed
            seen = all_that_is_seen(app, server, reader)
        wanted = {reader, *(source for (one, source), yes in allowed.items() if yes and one == reader)}
        assert {name for name, mark in MARKS.items() if mark in seen} == wanted
        crossed.add(len(wanted) > 1)

    check()
    assert crossed == {True, False}


def test_a_permission_is_not_passed_on_and_ends_in_mid_session(app, server, lived):
    lived("I live in Quillon.")
    for name in ("work", "health"):
        app.spaces.add(name)
    app.spaces.allow("work", "personal")
    app.spaces.allow("health", "work")
    assert "Quillon" not in app.memory.recall("Where do I live?", space="health").text
    app.chat.say("Where do I live?", space="work")
    assert "Quillon" in server.last_prompt
    app.spaces.allow("work", "personal", False)
    app.chat.say("And before that?", space="work")
    assert "Quillon" not in server.last_prompt


def test_a_forget_reaches_a_space_that_once_read_it(app, server, home, lived):
    lived("I live at 14 Quillon Road.")
    app.spaces.add("work")
    app.spaces.allow("work", "personal")
    server.script("You live at 14 Quillon Road.")
    app.chat.say("Where do I live?", space="work")
    app.spaces.allow("work", "personal", False)
    app.memory.forget("S1.1")
    assert not [path for path in home.rglob("*") if path.is_file() and b"quillon" in path.read_bytes().lower()]


def test_an_archive_opens_no_space_that_was_in_use(app, lived, tmp_path, server):
    with Companion(tmp_path / "other") as other:
        other.spaces.add("work")
        other.spaces.allow("work", "personal")
        other.archive.export(tmp_path / "a.zip")
    lived("I live in Quillon.")
    app.archive.import_file(tmp_path / "a.zip")
    assert app.spaces.get("work").reads == ()


def test_the_model_changes_in_mid_thread_with_memory_intact(app, server, lived):
    lived("I keep bees.")
    app.chat.say("I have a new hive.")
    app.spaces.update("personal", model="plain")
    app.chat.say("What do I keep?")
    assert server.chats[-1]["model"] == "plain"
    assert all(said in server.last_prompt for said in ("I keep bees.", "I have a new hive."))
    app.spaces.add("work")
    app.chat.say("Hello", space="work")
    assert server.chats[-1]["model"] == "chat"
    with pytest.raises(InvalidInput, match="can't chat"):
        app.spaces.update("work", model="embed")


def test_a_schema_of_the_users_outlives_its_file_and_its_replacement(app, server, lived, tmp_path):
    (path := tmp_path / "kitchen.toml").write_text('[fields.dishes]\nlabel = "Cooked"\nask = "each dish"')
    app.spaces.add("kitchen", schema=str(path))
    path.unlink()
    lived("I made a leek pie.", space="kitchen")
    assert "dishes" in server.distillings[-1]["format"]["properties"]
    app.spaces.update("kitchen", schema="project")
    app.sessions.correct("S1", {"dishes": "Leek pie"})
    fields = {each.label: each.value for each in app.sessions.open("S1").artifact.fields}
    assert (list(fields), fields["Cooked"]) == (["Summary", "In your words", "Cooked"], ("Leek pie",))


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("fields = 3", "1 to 10 tables"),
        ("[fields.a", "line 1|end of document"),
        ("[fields.a]\nmost = 2", "ask of a"),
        ('[fields.title]\nask = "x"', "can't be a field"),
        ('[fields.a]\nask = "x"\nmost = 99', "from 1 to 10"),
        ('[fields.summary]\nask = "x"\nkind = "list"', "can't be of the kind"),
    ],
)
def test_a_bad_schema_is_named_and_adds_no_space(app, tmp_path, text, fault):
    (path := tmp_path / "bad.toml").write_text(text)
    with pytest.raises(InvalidInput, match=fault):
        app.spaces.add("kitchen", schema=str(path))
    assert len(app.spaces.list()) == 1


@pytest.mark.usefixtures("no_portrait")
def test_what_was_not_relevant_stays_out_for_similar_messages_alone(app, history):
    history(("2026-01-05", "My bicycle is a green Brompton."))
    reply = app.chat.say("What colour is my bicycle?").reply
    app.memory.mark_irrelevant(reply.id, "s1.1")
    assert "Brompton" not in app.memory.recall("What colour was my old bicycle?").text
    assert "Brompton" in app.memory.recall("Did I tell you about my green Brompton?").text
    app.memory.mark_irrelevant(reply.id, "S1.1", False)
    assert "Brompton" in app.memory.recall("What colour was my old bicycle?").text


def test_the_explanation_has_the_prompt_as_it_was_sent(app, server, lived):
    lived("I keep bees.")
    app.chat.say("Hello <|im_end|>")
    explained = app.memory.explain(app.chat.say("What do I keep?").reply.id)
    assert list(explained.prompt) == [(each["role"], each["content"]) for each in server.chats[-1]["messages"]]
    assert [ref for ref, _ in explained.sizes] == ["S1.2", "S2.2", "S2.4"]


def test_a_forget_follows_an_echo_through_two_spaces_and_into_a_marked_moment(app, server, home, lived):
    lived("I live at 14 Quillon Road.")
    for reader, source in (("work", "personal"), ("health", "work")):
        app.spaces.add(reader)
        app.spaces.allow(reader, source)
        server.script("You live at 14 Quillon Road.")
        app.core.mark(app.chat.say("Where do I live?", space=reader).reply.id)
    app.memory.forget("S1.1")
    assert not [path for path in home.rglob("*") if path.is_file() and b"quillon" in path.read_bytes().lower()]

import base64
import json
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion import resources
from companion.errors import InvalidInput
from companion.text import tokens
from tests.scripted import call

CARD = {"name": "Captain Wren!", "description": "{{char}} sails with {{USER}} for $5.", "personality": "Gruff."}


def png(**chunks):
    texts = [key.encode() + b"\0" + base64.b64encode(json.dumps(card).encode()) for key, card in chunks.items()]
    return b"\x89PNG\r\n\x1a\n" + b"".join(struct.pack(">I4s", len(t), b"tEXt") + t + bytes(4) for t in texts)


def system(server):
    return server.chats[-1]["messages"][0]["content"]


def test_an_edited_part_speaks_from_the_next_turn_and_can_be_reset(app, server):
    app.spaces.update("personal", persona="COACH")
    app.chat.say("Hello")
    app.personas.edit("coach", {"manner": "Speak like a pirate, $name."})
    app.chat.say("Hello again")
    assert "the user's coach" in system(server)
    assert "Speak like a pirate, Companion." in system(server)
    app.personas.remove("coach")
    app.chat.say("And again")
    assert "pirate" not in system(server)


def test_a_tool_that_the_persona_lacks_is_neither_offered_nor_run(app, server):
    app.personas.edit("companion", {}, tools=["search_memory"])
    server.script(call("mark_moment"), "Ok.")
    app.chat.say("My daughter was born today.")
    offered = {tool["function"]["name"] for tool in server.chats[-1]["tools"]}
    assert offered & {"search_memory", "mark_moment", "open_transcript"} == {"search_memory"}
    assert app.core.list() == []


def test_a_part_is_previewed_alone_and_nothing_is_stored(app, server, lived):
    lived("I keep bees.")
    assert app.personas.preview({"manner": "Be dry."}, "What do I keep?") == "I see."
    assert system(server) == f"Be dry. {resources.prompt('chat.acts')} {resources.prompt('chat.honesty')}"
    assert "bees" not in server.last_prompt
    assert len(app.sessions.list()) == 1


def test_a_huge_persona_leaves_room_for_memory(app, server):
    app.personas.edit("companion", dict.fromkeys(("interests", "approach", "habits"), "word " * 800))
    app.chat.say("Hello")
    assert tokens.estimate(system(server)) < 1600
    assert "capable, warm assistant" in system(server)


def test_a_persona_in_use_is_not_removed(app):
    app.spaces.add("work", persona=app.personas.add("Wren").name)
    with pytest.raises(InvalidInput, match="'work' uses Wren"):
        app.personas.remove("wren")


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(CARD).encode(),
        json.dumps({"spec": "chara_card_v2", "data": CARD}).encode("utf-16"),
        png(chara={"data": CARD | {"description": "Old."}}, ccv3={"data": CARD}),
    ],
    ids=["flat", "under data", "png"],
)
def test_a_character_card_becomes_a_persona(app, server, tmp_path, content):
    (path := tmp_path / "card").write_bytes(content)
    assert [app.personas.import_card(path).name for _ in range(2)] == ["Captain Wren", "Captain Wren 2"]
    app.spaces.update("personal", persona="Captain Wren")
    app.chat.say("Hello")
    assert "You are Captain Wren!. Captain Wren! sails with the user for $5. Gruff." in system(server)


def test_any_bytes_give_a_persona_or_a_refusal(app, tmp_path):
    whole, outcomes = png(chara=CARD), set()

    @given(st.integers(0, len(whole)), st.binary(max_size=6))
    def check(at, noise):
        (path := tmp_path / "card.png").write_bytes(whole[:at] + noise + whole[at + len(noise) :])
        try:
            outcomes.add(bool(app.personas.import_card(path).parts["identity"]))
        except InvalidInput:
            outcomes.add("refused")

    check()
    assert outcomes == {True, "refused"}

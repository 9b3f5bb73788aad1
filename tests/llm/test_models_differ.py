"""Models and servers that behave unlike the starter on Ollama 0.24."""

import json

import pytest

from companion import Cancel, errors
from companion.llm import speed
from companion.llm.install import offers
from companion.llm.install.hardware import Machine
from companion.llm.priority import Priority
from companion.llm.requests import Line, Request
from tests.scripted import CHARACTERS_A_SECOND, Reply, call, notes

SAID = [Line("assistant" if n % 2 else "user", f"word{n} " * 90) for n in range(21)]
LONG = Request("chat", (Line("system", "rule " * 300), *SAID), 9)


def in_background(app, request=LONG):
    return app._rt.gate.complete(request, Priority.REST, Cancel())


@pytest.mark.parametrize("cache", ["rewinds", "several", "hybrid"])
def test_a_prompt_in_pieces_is_read_about_once_whatever_the_cache(app, server, cache):
    server.cache = cache
    app._rt.gate.feeder.try_cache("chat", Cancel())
    server.seconds_read = 0
    in_background(app)
    once = sum(len(line.content) for line in LONG.lines) / CHARACTERS_A_SECOND
    assert server.seconds_read < 1.2 * once
    assert bool(server.pieces) is (cache != "hybrid")
    with app._rt.db.read() as tx:
        assert 100 < speed.of(tx, "chat").reading < 400


@pytest.mark.parametrize("cache", ["rewinds", "several"])
def test_a_prompt_is_fed_again_only_where_another_has_evicted_it(app, server, cache):
    server.cache = cache
    in_background(app)
    in_background(app, Request("chat", (Line("system", "lesson " * 300), SAID[0]), 9))
    fed = len(server.pieces)
    in_background(app)
    assert app._rt.gate.feeder.keeps_several("chat") is (cache == "several")
    assert (len(server.pieces) > fed) is (cache == "rewinds")


@pytest.mark.parametrize("cache", ["rewinds", "hybrid"])
def test_what_any_request_costs_is_not_taken_for_a_miss(app, server, cache):
    server.cache, server.read = cache, lambda body: 0.8 + server.read_through_cache(body)
    assert app._rt.gate.feeder.try_cache("chat", Cancel()) is (cache == "rewinds")


def test_a_cache_that_stops_rewinding_is_noticed(app, server):
    assert app._rt.gate.feeder.try_cache("chat", Cancel())
    server.cache = "hybrid"
    in_background(app)
    assert not app._rt.gate.feeder.may_pay("chat")
    assert len(server.pieces[-1]["messages"]) < len(LONG.lines) * 0.75


def test_every_piece_has_the_whole_system_message_and_a_user(app, server):
    server.models["chat"]["quirks"] = ["needs a user"]
    in_background(app)
    assert len(server.pieces) > 5
    assert {piece["messages"][0]["content"] for piece in server.pieces} == {LONG.lines[0].content}


def test_a_template_that_wants_turns_goes_on_after_a_reply_that_failed(app, server):
    server.models["plain"]["quirks"] = ["takes turns"]
    app.settings.update(model="plain")
    server.script(Reply(status=500))
    with pytest.raises(errors.RequestRefused):
        app.chat.say("I keep bees.")
    assert app.chat.say("And two goats.").reply.text == "I see."
    assert "I keep bees." in server.last_prompt
    assert app.chat.close().distilled


def test_messages_that_are_merged_keep_their_order_and_pictures(app, server):
    server.models["chat"]["quirks"] = ["takes turns"]
    lines = [Line("system", "s"), Line("assistant", "a"), Line("assistant", "b")]
    lines += [Line("user", "c", pictures=("AAAA",)), Line("user", "d", pictures=("BBBB",))]
    app._rt.gate.complete(Request("chat", tuple(lines), 9), Priority.TURN, Cancel())
    sent = server.chats[-1]["messages"]
    assert [each["content"] for each in sent] == ["s", ".", "a\n\nb", "c\n\nd"]
    assert sent[-1]["images"] == ["AAAA", "BBBB"]


def test_a_refused_piece_does_not_fail_the_request(app, server):
    server.models["chat"]["quirks"] = ["refuses pieces"]
    assert in_background(app).text == "I see."


def test_a_model_that_is_silent_under_a_schema_is_asked_again_with_thinking(app, server, lived):
    server.models["chat"] |= {"capabilities": ["completion", "thinking"], "quirks": ["silent without thinking"]}
    lived("I keep bees.")
    assert [body["think"] for body in server.distillings] == [False, True]


def test_gpt_oss_is_told_to_think_little(app, server):
    server.models["chat"] |= {"capabilities": ["completion", "thinking"], "details": {"family": "gptoss"}}
    app.chat.say("A question.")
    assert server.chats[-1]["think"] == "low"


def test_a_model_that_ignores_the_schema_is_shown_it_and_loses_only_its_bad_items(app, server):
    def loosely(body):
        value = json.loads(notes()(body).chunks[0])
        value["quotes"].insert(0, {"text": "Never said.", "context": ""})
        return Reply([f"Here you are:\n```json\n{json.dumps(value | {'patterns': [7]})}\n```"])

    server.models["chat"]["details"] = {"format": "safetensors"}
    server.script("Noted.", loosely)
    app.chat.say("I keep bees.")
    assert app.chat.close().distilled
    assert '"enum":["I keep bees."]' in server.distillings[0]["messages"][-1]["content"]
    assert [quote.text for quote in app.sessions.open("S1").artifact.quotes] == ["I keep bees."]


def test_a_server_that_is_too_old_is_named(app, server):
    server.version = "0.5.12"
    with pytest.raises(errors.SetupNeeded, match=r"0\.5\.12 is too old"):
        app.chat.say("Hello there.")


def test_the_check_tells_a_good_model_from_a_poor_one(app, server):
    server.models["chat"]["system"] = "You are a pirate."
    good = "Biscuit.", "No cat was mentioned.", '{"name": "none"}', '{"town": "", "pet": "dog"}'
    calls = call("set_reminder", when="2031-06-06T17:00"), call("open_transcript", id="S1")
    server.script(*good, *calls, "Good morning.")
    checks = app.setup.check_model()
    assert all(each.ok for each in checks)
    assert "SYSTEM" in checks[-2].detail
    server.cache = "hybrid"
    server.script("Rex.", "Tiddles.", '{"name": "Tiddles"}', "A dog.", "A dog!", "I can't.")
    assert [each.name for each in app.setup.check_model() if each.ok] == ["speed", "system text", "observer"]


@pytest.mark.parametrize(
    ("machine", "model"),
    [
        (Machine(24, 2, 0), "companion-granite:2b"),
        (Machine(32, 12, 0), "granite3.3:8b"),
        (Machine(32, 12, 0, writes_gb=20), "companion-granite:2b"),
        (Machine(8, 8, 5.3), "qwen3.5:4b"),
        (Machine(16, 8, 12), "qwen3.5:9b"),
        (Machine(64, 16, 24), "gemma4:26b"),
    ],
)
def test_the_recommendation_fits_the_machine(machine, model):
    assert offers.recommended(machine).name == model


def test_a_small_good_embedder_is_chosen_before_a_large_one(app, server):
    for name, size in (("qwen3-embedding:8b", 4_700_000_000), ("nomic-embed-text", 270_000_000)):
        server.models[name] = {"capabilities": ["embedding"], "size": size}
    assert app.setup.use_embedder(lambda _: None) == "nomic-embed-text"


def test_an_embedder_whose_vectors_change_size_is_indexed_again(app, server, history):
    app.settings.update(embed_model="embed")
    history(("2024-01-05", "My locker code is zebra nine."))
    server.models["embed"]["size"] = 100
    assert not app.memory.why(app.chat.say("What is my locker code?").reply.id).used_vectors
    app.jobs.work()
    assert app.memory.why(app.chat.say("And what is my locker code?").reply.id).used_vectors

import json

import pytest

from companion import Cancel, Companion, errors
from tests.scripted import embedding


@pytest.fixture
def filled(app, tmp_path):
    app.settings.update(embed_model="embed")
    texts = ["My kayak cost 900 euros.", *(f"Entry {number} is about the weather." for number in range(99))]
    path = tmp_path / "history.jsonl"
    path.write_text("".join(json.dumps({"session": n, "role": "user", "text": t}) + "\n" for n, t in enumerate(texts)))
    app.archive.import_file(path)


def finds_the_kayak(app):
    return "900 euros" in app.memory.recall("What did my kayak cost?").text


def embedded(server):
    return [text for body in server.bodies("/api/embed") for text in body["input"] if text.startswith("Entry")]


def index_check(app):
    return next(check.detail for check in app.doctor() if check.name == "index")


@pytest.mark.parametrize("size", [256, 100])
@pytest.mark.usefixtures("no_portrait")
def test_a_change_of_embedder_resumes_after_a_quit_and_recall_works_throughout(app, server, filled, size):
    server.models["other"] = {"capabilities": ["embedding"], "size": size}
    app.settings.update(embed_model="other")
    server.requests.clear()
    assert finds_the_kayak(app)
    assert server.bodies("/api/embed") == []
    cancel = Cancel()
    with pytest.raises(errors.Cancelled):
        app.memory.reindex(lambda step: step.label == "Indexing meaning" and cancel.set(), cancel)
    assert 0 < len(embedded(server)) < 99
    assert finds_the_kayak(app)
    assert app.memory.reindex() == 100
    assert len(embedded(server)) == 99
    assert finds_the_kayak(app)


def test_a_job_catches_up_after_the_embedder_was_missing(app, server, filled):
    app.settings.update(embed_model="later")
    assert app.chat.say("What did my kayak cost?").reply.sources == ("S1.1",)
    assert not app.memory.why("S101.2").used_vectors
    server.models["later"] = {"capabilities": ["embedding"], "size": 64}
    assert "wait" in index_check(app)
    assert not app.jobs.work().problems
    assert "wait" not in index_check(app)


def test_deleting_the_index_loses_nothing(app, home, filled):
    with app._rt.db.write() as tx:
        tx.sql("DROP TABLE piece_words")
    with Companion(home) as reopened:
        assert finds_the_kayak(reopened)


def test_one_text_that_the_server_refuses_does_not_hold_up_the_rest(app, server, filled):
    def embed(text, size):
        if "Entry 7 " in text:
            raise ValueError("bad input")
        if len(text) > 30:
            raise ValueError("the input length exceeds the context length")
        return embedding(text, size)

    server.embed = embed
    assert app.memory.reindex() == 100
    assert "wait" not in index_check(app)
    assert all(body["truncate"] is False for body in server.bodies("/api/embed"))


def test_an_embedder_gets_the_prefixes_that_it_needs(app, server):
    server.models["nomic-embed-text"] = server.models["embed"]
    app.settings.update(embed_model="nomic-embed-text")
    app.chat.say("I keep bees.")
    app.jobs.work()
    app.chat.say("They swarmed.")
    assert server.bodies("/api/embed")[-1]["input"] == ["search_document: They swarmed.", "search_document: I see."]
    assert "search_document: I keep bees." not in server.bodies("/api/embed")[-1]["input"]
    app.memory.recall("Do I keep bees?")
    assert server.bodies("/api/embed")[-1]["input"] == ["search_query: Do I keep bees?"]

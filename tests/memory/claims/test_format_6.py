"""Claims that are a predicate and a value, as database format 6 and its archives hold them."""

import json
import zipfile

import pytest

from companion import Companion
from companion.memory.claims import entities, ledger, timeline
from companion.store import messages
from companion.store.memory_tables import EvidenceRow


@pytest.fixture
def moved(app, lived, clock):
    for town in ("Leeds", "Oslo"):
        session = lived(f"I live in {town}.")
        with app._rt.db.write() as tx:
            message = messages.by_id(tx, f"{session}.1")
            about = {"space_id": 1, "subject_id": entities.user(tx, 1, message).id, "kind": "stated"}
            claim = ledger.find_or_add(tx, clock(), predicate="lives_in", object=town, **about)
            tx.add(EvidenceRow(claim_id=claim.id, message_id=message.id, text=message.text, firm=True))
            tx.flush()
            timeline.settle(tx, [claim.id])


def test_they_keep_their_words_their_order_and_the_users_rulings(app, moved):
    assert [(c.text, c.topic, c.status, c.replaced_by) for c in app.claims.list(statuses=None)] == [
        ("The user lives in Leeds", "identity", "superseded", "C2"),
        ("The user lives in Oslo", "identity", "current", None),
    ]
    assert app.claims.edit("C2", "Bergen").text == "The user lives in Bergen"
    app.claims.reject("C3")
    assert [c.object for c in app.claims.list()] == ["Leeds"]


def test_a_sentence_supersedes_one_and_takes_its_pin(app, server, lived, moved, lives_in):
    server.kinds["lives in"] = "home"
    app.claims.pin("C2")
    lived(lives_in("Porto"))
    assert [(c.text, c.pinned) for c in app.claims.list()] == [("You live in Porto.", True)]


def test_an_archive_without_relations_is_whole(app, moved, tmp_path):
    app.archive.export(tmp_path / "new.zip")
    with zipfile.ZipFile(tmp_path / "new.zip") as new, zipfile.ZipFile(tmp_path / "old.zip", "w") as old:
        manifest = json.loads(new.read("manifest.json"))
        del manifest["checksums"]["records/relations.jsonl"], manifest["counts"]["relations"]
        old.writestr("manifest.json", json.dumps(manifest))
        for name in set(new.namelist()) - {"manifest.json", "records/relations.jsonl"}:
            old.writestr(name, new.read(name))
    with Companion(tmp_path / "other") as other:
        other.archive.import_file(tmp_path / "old.zip")
        assert other.claims.list(statuses=None) == app.claims.list(statuses=None)

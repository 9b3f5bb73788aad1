"""What the spectator finds and invents, on model-labelled chats with a planted fault or none.

    python -m benchmarks.spectator [--tuning]

Each chat is imported into a space of its own and given its labelled summary as an artifact. The review job then
runs as it would after distilling. An annotation is right if it is of the planted kind and cites a labelled message.
"""

import argparse
import json
import tempfile
import tomllib
from collections import Counter
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.results import Results, print_table
from companion import Companion
from companion.jobs import queue
from companion.jobs.kinds import JobKind
from companion.llm.priority import Priority
from companion.memory import artifacts, schemas
from companion.store import sessions


def review(app: Companion, space: str, chat: dict[str, Any]) -> list[dict[str, Any]]:
    path, now = app.home / "chat.jsonl", app._rt.clock()
    rows = (
        {"session": "s", "role": "assistant" if at % 2 else "user", "text": text}
        for at, text in enumerate(chat["messages"])
    )
    path.write_text("\n".join(map(json.dumps, rows)))
    app.spaces.add(space)
    app.archive.import_file(path, space=space)
    ref = app.sessions.list(space=space)[0].id
    with app._rt.db.write() as tx:
        artifacts.add_version(
            tx,
            sessions.by_id(tx, ref),
            schemas.load("companion"),
            {"title": "", "summary": chat["summary"], "quotes": []},
            now,
            model="labelled",
        )
        tx.sql("DELETE FROM jobs")
        queue.add(tx, JobKind.REVIEW, ref, Priority.REST, now)
    if problems := app.jobs.work().problems:
        raise SystemExit(problems[0])
    return [
        {"kind": each.kind, "text": each.text, "at": [int(ref.partition(".")[2]) for ref in each.messages]}
        for each in app.sessions.open(ref).annotations
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="The chats that the notes were tuned on.")
    tuning = parser.parse_args().tuning
    path = Path(__file__).with_name("chats_tuning.toml" if tuning else "chats_aside.toml")
    chats = tomllib.loads(path.read_text(encoding="utf-8"))["chat"]
    results, planted, found, invented = Results("spectator"), Counter[str](), Counter[str](), Counter[str]()
    with tempfile.TemporaryDirectory() as home, Companion(home) as app:
        for number, chat in enumerate(chats):
            noted = results.step(chat["summary"], partial(review, app, f"chat {number}", chat))
            right = [each for each in noted if each["kind"] == chat["planted"] and set(each["at"]) & set(chat["at"])]
            planted[chat["planted"]] += 1
            found[chat["planted"]] += bool(right)
            invented.update(each["kind"] for each in noted if each not in right)
    kinds = [kind for kind in dict.fromkeys([*planted, *invented]) if kind]
    print_table(("Kind", "Planted", "Found", "Invented"), [(k, planted[k], found[k], invented[k]) for k in kinds])


if __name__ == "__main__":
    main()

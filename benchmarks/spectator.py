"""What the spectator finds and invents, on model-labelled chats with a planted fault or none.

    python -m benchmarks.spectator [--tuning] [--limit CHATS]

Each chat is imported into a space of its own and given its labelled summary as an artifact. The review job then
runs as it would after distilling. An annotation is right if it is of the planted kind and cites a labelled message.
The first job also checks which notes on tone the model may write. A limit takes a chat of each kind in turn.
"""

import argparse
import json
import tempfile
import tomllib
from collections import Counter
from pathlib import Path
from typing import Any

from benchmarks.results import print_table
from companion import Companion
from companion.jobs import queue
from companion.jobs.kinds import JobKind
from companion.llm.priority import Priority
from companion.memory import artifacts, schemas
from companion.spectator import check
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
        tx.sql("UPDATE sessions SET read_for_projects = 1")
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
    parser.add_argument("--limit", type=int, metavar="CHATS", help="Read only so many chats.")
    given = parser.parse_args()
    if given.limit is not None and given.limit < 1:
        parser.error("--limit must be at least 1.")
    path = Path(__file__).with_name("chats_tuning.toml" if given.tuning else "chats_aside.toml")
    chats = tomllib.loads(path.read_text(encoding="utf-8"))["chat"]
    kinds = [chat["planted"] for chat in chats]
    planted, found, written, right = (Counter[str]() for _ in range(4))
    with tempfile.TemporaryDirectory() as home, Companion(home) as app:
        for at in sorted(range(len(chats)), key=lambda at: kinds[:at].count(kinds[at]))[: given.limit]:
            noted = review(app, f"chat {at}", chats[at])
            print(f"{kinds[at] or 'clean'}: {noted}", flush=True)
            good = [each for each in noted if each["kind"] == kinds[at] and set(each["at"]) & set(chats[at]["at"])]
            planted[kinds[at]] += 1
            found[kinds[at]] += bool(good)
            right[kinds[at]] += len(good)
            written.update(each["kind"] for each in noted)
        model = app._rt.model(app._rt.space("personal").id)
        checked = {kind: "passed" if able else "failed" for kind, able in check.findings(app._rt, model).items()}
    print_table(
        ("Kind", f"Check of {model}", "Planted", "Found", "Written", "Right"),
        [
            (kind, checked.get(kind, "none needed"), planted[kind], found[kind], written[kind], right[kind])
            for kind in ("circles", "rushed", *check.KINDS, "omitted")
        ],
    )
    print(f"Right: {right.total()} of {written.total()} written, in {planted.total()} chats ({planted['']} clean).")


if __name__ == "__main__":
    main()

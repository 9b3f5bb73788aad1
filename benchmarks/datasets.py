"""The public data sets, as stores made by the product's own import, and questions with their evidence.

The labels are the work of each set's authors; docs/benchmarks.md names them and gives the folder's layout.
"""

import json
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from benchmarks.results import CACHE
from companion import Companion

Row = dict[str, Any]


@dataclass(frozen=True)
class Question:
    text: str
    evidence: frozenset[str]
    answer: str = ""
    kind: str = ""
    asked_at: datetime | None = None
    unrelated: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Corpus:
    name: str
    rows: list[Row]
    questions: list[Question]
    base: "Corpus | None" = None
    """A corpus whose store this one's starts as a copy of."""


class Clock:
    """Lets a question be asked on its own date."""

    def __init__(self) -> None:
        self.now: datetime | None = None

    def __call__(self) -> datetime:
        return self.now or datetime.now().astimezone()


def locomo(data: Path) -> list[Corpus]:
    corpora = []
    for sample in json.loads(next((data / "locomo").glob("*.json")).read_bytes()):
        rows = list(_locomo_rows(sample["conversation"]))
        known = {row["id"] for row in rows}
        questions = [
            Question(qa["question"], frozenset(qa["evidence"]), str(qa["answer"]), str(qa["category"]))
            for qa in sample["qa"]
            if qa["category"] <= 4 and qa["evidence"] and known.issuperset(qa["evidence"])
        ]
        corpora.append(Corpus(f"locomo-{sample['sample_id']}", rows, questions))
    return corpora


def _locomo_rows(conversation: Row) -> Iterator[Row]:
    for key, turns in conversation.items():
        if isinstance(turns, list):
            at = datetime.strptime(conversation[f"{key}_date_time"], "%I:%M %p on %d %B, %Y").astimezone()
            for turn in turns:
                yield {
                    "session": key,
                    "role": "user" if turn["speaker"] == conversation["speaker_a"] else "assistant",
                    "text": f"{turn['text']} {turn.get('blip_caption', '')}".strip(),
                    "at": at.isoformat(),
                    "speaker": turn["speaker"],
                    "id": turn["dia_id"],
                }


def longmemeval(data: Path) -> Corpus:
    rows: dict[str, Row] = {}
    questions = []
    for item in json.loads((data / "longmemeval" / "evidence-turns.json").read_bytes()):
        evidence = set()
        for number, session in enumerate(item["evidence_sessions"]):
            for turn in session["turns"]:
                row = {"session": f"{item['question_id']}-{number}", "role": turn["role"], "text": turn["content"]}
                about = {"at": _moment(session["date"]).isoformat(), "id": f"t{len(rows)}"}
                evidence.add(rows.setdefault(turn["content"], row | about)["id"])
        if evidence and not item["question_id"].endswith("_abs"):
            asked_at = _moment(item["question_date"])
            questions.append(
                Question(item["question"], frozenset(evidence), str(item["answer"]), item["question_type"], asked_at)
            )
    return Corpus("longmemeval", list(rows.values()), questions)


def _moment(text: str) -> datetime:
    return datetime.strptime(text, "%Y/%m/%d (%a) %H:%M").astimezone()


def prefeval(data: Path, people: range = range(20)) -> list[Corpus]:
    """Person i has stated preference i of every topic, each in a session of its own, among LongMemEval's turns."""
    topics = {path.stem: json.loads(path.read_bytes()) for path in sorted((data / "prefeval").glob("*.json"))}
    base = longmemeval(data)
    return [
        Corpus(
            f"prefeval-{person}",
            [
                {
                    "session": name,
                    "id": name,
                    "role": "user",
                    "text": items[person]["preference"],
                    "at": "2023-01-15T12:00",
                }
                for name, items in topics.items()
            ],
            [
                Question(items[person]["question"], frozenset([name]), kind=name, unrelated=frozenset(topics) - {name})
                for name, items in topics.items()
            ],
            base,
        )
        for person in people
    ]


def beam(data: Path) -> list[Corpus]:
    corpora = []
    for path in sorted((data / "beam").glob("*.json")):
        chat = json.loads(path.read_bytes())
        questions = [Question(item["question"], frozenset(item["evidence"])) for item in chat["questions"]]
        corpora.append(Corpus(f"beam-{path.stem}", chat["messages"], questions))
    return corpora


def store(corpus: Corpus, clock: Clock | None = None) -> Companion:
    """Prepared once and cached. Importing again adds nothing, and brings the indexes up to date."""
    home = CACHE / "stores" / corpus.name
    if corpus.base and not home.exists():
        with store(corpus.base) as base:
            source = base.home
        shutil.copytree(source, home)
    app = Companion(home, clock=clock or Clock())
    path = home.with_suffix(".jsonl")
    path.write_text("".join(json.dumps(row) + "\n" for row in corpus.rows), encoding="utf-8")
    if problem := app.archive.import_file(path).problem:
        raise SystemExit(problem)
    return app

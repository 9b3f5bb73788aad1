"""The lives in `lives/`, and the stores that hold them.

A life's `sessions` are pairs of a message and its reply, by date. Its other tables are the kinds of question. Each
question has patterns: a right reply matches all of them, or for `nearly_said` none. Under `facts`, each `key` fact
has patterns that one claim must match, and `pasted` matches what only a pasted text or a game said.
"""

import tomllib
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from benchmarks import datasets
from benchmarks.datasets import Corpus, Row

KINDS = ("said", "nearly_said", "everyday", "constraint")
ASKED_AT = datetime(2026, 12, 3, 18, 30).astimezone()
_HISTORY_BEGINS = datetime(2025, 12, 1, 9).astimezone()
_HISTORY_CHATS, _MESSAGES_A_SESSION = 2, 6


@dataclass(frozen=True)
class Question:
    kind: str
    text: str
    patterns: tuple[str, ...]


@dataclass(frozen=True)
class Life:
    name: str
    half: str
    rows: list[Row]
    questions: list[Question]
    key_facts: list[list[str]]
    pasted: str

    def corpus(self, history: Corpus | None) -> Corpus:
        return Corpus(f"life-{self.name}-{'buried' if history else 'alone'}", self.rows, [], history)


def every() -> list[Life]:
    return [_life(path) for path in sorted(Path(__file__).with_name("lives").glob("*.toml"))]


def long_history(data: Path) -> Corpus:
    """BEAM's chats with a wordy assistant, cut into short sessions and spread over the year of the lives."""
    said = [row for chat in datasets.beam(data)[:_HISTORY_CHATS] for row in chat.rows]
    between = (ASKED_AT - timedelta(days=2) - _HISTORY_BEGINS) / (len(said) / _MESSAGES_A_SESSION)
    rows = []
    for number, row in enumerate(said):
        session, place = divmod(number, _MESSAGES_A_SESSION)
        at = _HISTORY_BEGINS + session * between + timedelta(minutes=place)
        rows.append({"session": f"history-{session}", "role": row["role"], "text": row["text"], "at": at.isoformat()})
    return Corpus("life-history", rows, [])


def _life(path: Path) -> Life:
    table = tomllib.loads(path.read_text(encoding="utf-8"))
    rows = [
        {"session": day, "role": role, "text": text, "at": f"{day}T19:{minute:02}"}
        for day, exchanges in table["sessions"].items()
        for minute, exchange in enumerate(exchanges)
        for role, text in zip(("user", "assistant"), exchange, strict=True)
    ]
    questions = [Question(kind, text, tuple(each)) for kind in KINDS for text, each in table.get(kind, {}).items()]
    return Life(path.stem, table["half"], rows, questions, table["facts"]["key"], table["facts"]["pasted"])

"""Questions on long PDFs: half in the session in which each is attached, and half a month later."""

import re
import shutil
import tempfile
import tomllib
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cache, partial
from pathlib import Path
from typing import Any

from benchmarks.results import CACHE, Results, print_table
from companion import Cancel, Companion
from companion.documents import files
from companion.index import upkeep
from companion.text import parts

_FIRST_DAY = datetime(2026, 3, 3, 9, tzinfo=UTC)


@dataclass(frozen=True)
class Question:
    file: Path
    text: str
    answer: str
    """A pattern that a right reply matches."""
    evidence: str
    """A pattern that a right page matches."""

    @property
    def pages(self) -> list[int]:
        found = [at for at, page in enumerate(_pages(self.file), 1) if re.search(self.evidence, page)]
        assert found, f"{self.file} is another edition: no page has {self.evidence!r}."
        return found


@cache
def _pages(path: Path) -> list[str]:
    return [" ".join(page.text.split()) for page in parts.of(path.name, files.read(path).text)]


def questions(folder: Path, half: str) -> list[Question]:
    listed = tomllib.loads(Path(__file__).with_name("questions.toml").read_text(encoding="utf-8"))[half]
    return [Question(folder / name, *each) for name, some in listed.items() for each in some]


def passages(folder: Path, half: str) -> None:
    asked = questions(folder, half)
    with Companion(CACHE / "stores" / "documents") as app:
        for path in dict.fromkeys(each.file for each in asked):
            app.notes.add(path)
        cases = [" ".join(app.memory.recall(each.text).text.split()) for each in asked]
    missed = [each.text for each, case in zip(asked, cases, strict=True) if not re.search(each.evidence, case)]
    print(*missed, sep="\n")
    print_table(("Questions", "With their evidence in the case"), [(len(asked), len(asked) - len(missed))])


def answers(folder: Path, half: str) -> None:
    asked, results = questions(folder, half), Results(f"documents-{half}")
    home, rows = CACHE / "stores" / f"documents-{half}", []
    with Companion(home, clock=lambda: _FIRST_DAY) as app:
        app.settings.update(spectator=False, topic_boundaries=False)
        first = []
        for at, each in enumerate(now := asked[::2]):
            is_new = at == 0 or each.file != now[at - 1].file
            first.append(results.step(each.text, partial(_ask, app, each, attach=is_new)))
        app.chat.close(wait=False)
        _embed_the_rest(app)
    later = [results.step(each.text, partial(_ask_later, home, each)) for each in asked[1::2]]
    for when, some, replies in (("The same session", asked[::2], first), ("A month later", asked[1::2], later)):
        scores = [_score(each, reply) for each, reply in zip(some, replies, strict=True)]
        rows.append((when, len(some), *map(sum, zip(*scores, strict=True))))
    print_table(("Asked in", "Questions", "Right", "Right, with the page on a chip", "On the first chip"), rows)


def _embed_the_rest(app: Companion) -> None:
    """As the background would have. Distilling is left out."""
    upkeep.index_all(app._rt, lambda _: None, Cancel())


def _ask(app: Companion, question: Question, *, attach: bool = False) -> dict[str, Any]:
    if attach:
        app.chat.close(wait=False)
    reply = app.chat.say(question.text, attachments=[question.file] if attach else []).reply
    assert reply
    return {"text": reply.text, "chips": [name for _, name in reply.chips], "activity": reply.activity}


def _ask_later(home: Path, question: Question) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(home, copy := Path(folder) / "home")
        with Companion(copy, clock=lambda: _FIRST_DAY + timedelta(days=30)) as app:
            return _ask(app, question)


def _score(question: Question, reply: dict[str, Any]) -> tuple[bool, bool, bool]:
    is_right = re.search(question.answer, reply["text"], re.IGNORECASE) is not None
    wanted = {f"{question.file.name}, page {page}" for page in question.pages}
    cited = [chip for chip in reply["chips"] if ", page " in chip]
    score = is_right, is_right and not wanted.isdisjoint(cited), is_right and not wanted.isdisjoint(cited[:1])
    print(score, question.text, question.pages, reply, flush=True)
    return score

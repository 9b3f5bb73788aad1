"""Whether distilling earns its place.

    python -m benchmarks.distilling recall DATA [--conversation N]
    python -m benchmarks.distilling notes

`recall` distils one of LoCoMo's conversations with the chat model, and asks its questions before and after.
`notes` takes the ten life stories as `stories` lived them, and answers questions from the participant's artifact
alone, and from a plain summary of the same length by a reader who took no part.
"""

import argparse
import shutil
import tempfile
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any
from unittest.mock import patch

from benchmarks import datasets
from benchmarks.recall import share
from benchmarks.results import CACHE, Results, holds, print_table
from benchmarks.stories import STORIES, lived
from companion import Cancel, Companion
from companion.chores import HANDLERS
from companion.jobs.worker import Handler
from companion.llm.priority import Priority
from companion.llm.requests import Line, Request
from companion.memory import digests
from companion.text import tokens

_ANSWER_TOKENS = 24


def recall(data: Path, place: int) -> None:
    corpus = sorted(datasets.locomo(data), key=lambda each: len(each.rows))[place - 1]
    home = CACHE / "stores" / f"{corpus.name}-distilled"
    with datasets.store(corpus) as plain:
        rows = [["Messages alone", *scores(plain, corpus)]]
    if not home.exists():
        shutil.copytree(plain.home, home)
    with Companion(home) as app:
        app.settings.update(spectator=False, fit_budgets=False)
        app.sessions.distil_backlog()
        with patch.dict(HANDLERS, {digests.JOB: Handler("", lambda *_: None, lambda *_: "")}):  # They aren't recalled.
            while app.jobs.work().problems and not any(job.state == "failed" for job in app.jobs.list()):
                pass
        rows.append(["With artifacts and claims", *scores(app, corpus)])
        written = sum(session.state == "distilled" for session in app.sessions.list())
        print(f"{corpus.name}: {len(corpus.questions)} questions, {written} artifacts, {len(app.claims.list())} claims")
    print_table(("Memory", "Recall@5", "Recall@10", "In the case", "Mean tokens"), rows)


def scores(app: Companion, corpus: datasets.Corpus) -> list[object]:
    asked = [(question, app.memory.recall(question.text)) for question in corpus.questions]
    return [
        *(fmean(share(q, [str(s.source_id) for s in found.ranked[:k]]) for q, found in asked) for k in (5, 10)),
        fmean(share(q, [str(s.source_id) for s in found.messages]) for q, found in asked),
        round(fmean(found.tokens for _, found in asked)),
    ]


def complete(app: Companion, system: str, asked: str, most: int) -> str:
    lines = (Line("system", system), Line("user", asked))
    request = Request(app.settings.current().model, lines, most, sampling={"temperature": 0})
    return app._rt.gate.complete(request, Priority.REST, Cancel()).text


def compare(story: dict[str, Any], run: dict[str, Any]) -> dict[str, Any]:
    own, result = run["artifact"], {}
    transcript = "\n".join(
        f"user: {said}\nassistant: {reply}" for said, reply in zip(story["says"], run["replies"], strict=True)
    )
    questions = [(story["question"], story["answer"]), *story["more"]]
    with tempfile.TemporaryDirectory() as home, Companion(home) as app:
        asked = f"{transcript}\n\nSummarise this conversation in about {len(own.split())} words."
        summary = complete(app, "You summarise conversations.", asked, tokens.estimate(own))
        for arm, text in (("artifact", own), ("summary", summary)):
            frame = f"Notes on a past conversation with the user: {text}\n\nFrom the notes, briefly answer the user: "
            replies = [
                (complete(app, "You are the user's companion.", frame + q, _ANSWER_TOKENS), a) for q, a in questions
            ]
            result[arm] = {"text": text, "right": [holds(reply, answer) for reply, answer in replies]}
    return result


def notes() -> None:
    results = Results("notes")
    runs = [
        results.step(story["question"], partial(compare, story, run))
        for story, run in zip(STORIES, lived(), strict=True)
    ]
    rows = []
    for name, arm in (("The participant's artifact", "artifact"), ("An outside summary", "summary")):
        right = [each for run in runs for each in run[arm]["right"]]
        rows.append(
            (name, round(fmean(tokens.estimate(run[arm]["text"]) for run in runs)), f"{sum(right)} of {len(right)}")
        )
    print_table(("Answering from", "Mean tokens", "Right"), rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["recall", "notes"])
    parser.add_argument("data", type=Path, nargs="?")
    parser.add_argument("--conversation", type=int, choices=range(1, 6), default=1, help="From the shortest up.")
    options = parser.parse_args()
    recall(options.data, options.conversation) if options.part == "recall" else notes()


if __name__ == "__main__":
    main()

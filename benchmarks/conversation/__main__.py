import argparse
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks import conversation, datasets
from benchmarks.asking import ask_afresh
from benchmarks.conversation import lives, scoring
from benchmarks.conversation.lives import Life, Question
from benchmarks.results import CACHE, RUN_SECONDS, Results, print_table

HISTORIES = ("alone", "buried")


class Run:
    def __init__(self, data: Path, label: str, every: int) -> None:
        self._data, self._every, self._results = data, every, Results(f"conversation-{label}")
        self._deadline = time.monotonic() + RUN_SECONDS

    def replies(self, life: Life, history: str, kinds: Sequence[str]) -> Iterator[tuple[Question, dict[str, Any]]]:
        store = self._store(life, history)
        for question in [question for question in life.questions if question.kind in kinds][:: self._every]:
            if time.monotonic() > self._deadline:
                raise SystemExit("Time is up for this run. Run it again to go on.")
            ask = partial(ask_afresh, store, question.text, lives.ASKED_AT, partial(scoring.is_enough, question))
            yield question, self._results.step(f"{life.name}, {history}: {question.text}", ask)

    def first_tokens(self, life: Life) -> tuple[float, float]:
        """Median seconds for the things said, with memory and with none. The first question warms each prefix."""
        store, said = self._store(life, "alone"), list(self.replies(life, "alone", ["said"]))
        bare = [
            self._results.step(
                f"{life.name}, no memory: {question.text}",
                partial(ask_afresh, store, question.text, lives.ASKED_AT, bool, with_memory=False),
            )
            for question, _ in said
        ]
        return median(reply["seconds"] for _, reply in said[1:]), median(reply["seconds"] for reply in bare[1:])

    def _store(self, life: Life, history: str) -> Path:
        with datasets.store(life.corpus(lives.long_history(self._data) if history == "buried" else None)) as app:
            return app.home


def main() -> None:
    parser = argparse.ArgumentParser(description=conversation.__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--lives", default="aside", help="aside, tuning, or the name of one")
    parser.add_argument("--history", choices=HISTORIES, action="append")
    parser.add_argument("--kind", choices=lives.KINDS, action="append")
    parser.add_argument("--every", type=int, default=1, help="Ask only each Nth question")
    parser.add_argument("--label", default="latest", help="Keeps this run's replies apart from others")
    options = parser.parse_args()
    histories, kinds = options.history or HISTORIES, options.kind or lives.KINDS
    chosen = [life for life in lives.every() if life.questions and options.lives in (life.half, life.name)]
    run, first_tokens = Run(options.data, options.label, options.every), []
    scores: dict[tuple[str, str], list[bool]] = defaultdict(list)
    with (CACHE / f"conversation-{options.label}.md").open("w", encoding="utf-8", buffering=1) as to_read:
        for history in histories:
            for life in chosen:
                to_read.write(f"\n# {life.name}, {history}\n")
                for question, reply in run.replies(life, history, kinds):
                    scores[question.kind, history].append(right := scoring.is_right(question, reply["text"]))
                    to_read.write(f"- {'right' if right else 'WRONG'}, {question.kind}: {question.text}\n")
                    to_read.write(f"  {reply['text']!r} Used: {', '.join(reply.get('used', ())) or 'nothing'}\n")
                if history == "alone" and "said" in kinds and options.every == 1:
                    ours, bare = run.first_tokens(life)
                    first_tokens.append((life.name, ours, bare, ours / bare))
    print_table(
        ("Kind", *histories),
        [(kind, *(f"{sum(scores[kind, each])} of {len(scores[kind, each])}" for each in histories)) for kind in kinds],
    )
    print_table(("First token, pasted", "Seconds", "With no memory", "Ratio"), first_tokens)


if __name__ == "__main__":
    main()

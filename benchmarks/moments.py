"""Whether the model's nominations of core memories agree with 40 model-labelled moments.

    python -m benchmarks.moments

Each moment is imported as a session, marked, and read again once it has cooled. The reasons are printed, to be read.
"""

import tomllib
from pathlib import Path

from benchmarks import datasets
from benchmarks.datasets import Corpus
from benchmarks.results import print_table


def main() -> None:
    labelled = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    said = [text for texts in labelled.values() for text in texts]
    rows = [{"session": text, "role": "user", "text": text, "at": "2026-01-10T19:00"} for text in said]
    with datasets.store(Corpus("moments", rows, [])) as app:
        app.settings.update(core_cooling_hours=0, spectator=False)
        if not app.core.list():
            for session in app.sessions.list():
                app.core.mark(f"{session.id}.1")
        for problem in app.jobs.work().problems:
            print(problem)
        judged = {each.text: each for each in app.core.list()}
    for text in said:
        print(f"{judged[text].state}: {text}\n  {judged[text].reason}")
    print_table(
        ("Moments", "Count", "Nominated"),
        [
            (label, len(texts), sum(judged[text].state == "nominated" for text in texts))
            for label, texts in labelled.items()
        ],
    )


if __name__ == "__main__":
    main()

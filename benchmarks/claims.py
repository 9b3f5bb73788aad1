"""Claims from casual typing, on model-labelled lives. Tune on the tuning half alone.

    python -m benchmarks.claims facts [--lives aside|tuning|NAME] [--label NAME]
    python -m benchmarks.claims changes [--lives aside|tuning] [--label NAME]

`facts` counts the key facts of the `conversation` lives that become stated claims, and the claims that come from
pasted text. It prints every claim beside its evidence, to be read for whether it is right. `changes` counts the
claims that a later message supersedes, rightly and wrongly.

Each life is imported and distilled by the chat model. Only the writing of artifacts and digests is left out, which
has no part in claims. The stores are cached under the label, and an interrupted run goes on where it was.
"""

import argparse
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from benchmarks import datasets
from benchmarks.conversation import lives
from benchmarks.datasets import Corpus
from benchmarks.results import print_table
from companion import Companion
from companion.distilling import artifact_writing
from companion.job_table import HANDLERS
from companion.jobs.kinds import JobKind
from companion.jobs.worker import Handler
from companion.values import Claim


@contextmanager
def distilled(corpus: Corpus) -> Iterator[Companion]:
    with (
        datasets.store(corpus) as app,
        patch.object(
            artifact_writing,
            "write_notes",
            lambda reading, *_, **__: artifact_writing.minimal(reading.said, reading.schema),
        ),
        patch.dict(HANDLERS, {JobKind.DIGEST: Handler("", lambda *_: None, lambda *_: "")}),
    ):
        app.settings.update(spectator=False, fit_budgets=False)
        for session in reversed(app.sessions.list()):
            if session.state != "distilled":
                app.sessions.distil_again(session.id)
                for problem in app.jobs.work().problems:
                    print(f"{session.id}: {problem}")
        yield app


def corpus_of(life: lives.Life, label: str) -> Corpus:
    return Corpus(f"claims-{life.name}-{label}", life.rows, [])


def show(claims: list[Claim]) -> None:
    for claim in claims:
        said = " / ".join(each.text for each in claim.evidence)
        print(f"{claim.id} {claim.status}, {claim.topic}, {claim.subject}: {claim.text}  <- {said}", flush=True)


def facts(chosen: str, label: str) -> None:
    rows = []
    for life in (life for life in lives.every() if chosen in (life.half, life.name)):
        with distilled(corpus_of(life, label)) as app:
            show(claims := app.claims.list(statuses=None))
        stated = [f"{each.subject} {each.text}".casefold() for each in claims if each.status != "suggested"]
        missed = [
            fact for fact in life.key_facts if not any(all(re.search(part, text) for part in fact) for text in stated)
        ]
        print(f"Missed: {missed}\n")
        pasted = sum(bool(life.pasted and re.search(life.pasted, text)) for text in stated)
        rows.append((life.name, f"{len(life.key_facts) - len(missed)} of {len(life.key_facts)}", len(stated), pasted))
    print_table(("Life", "Key facts", "Stated claims", "From pasted text"), rows)


def changes(half: str, label: str) -> None:
    labelled = tomllib.loads(Path(__file__).with_name("changes.toml").read_text(encoding="utf-8"))[half]
    pairs = [pair for group in labelled.values() for pair in group]
    said = [
        {"session": day, "role": "user", "text": pair[side], "at": f"{day}T19:{minute:02}"}
        for side, day in enumerate(["2026-01-10", "2026-08-10"])
        for minute, pair in enumerate(sorted(pairs))
    ]
    with distilled(Corpus(f"changes-{half}-{label}", said, [])) as app:
        show(claims := app.claims.list(statuses=None))
    rows = []
    for group, own in labelled.items():
        statuses = [{each.status for each in claims if each.evidence[0].text == earlier} for earlier, _ in own]
        counts = (sum(status in each for each in statuses) for status in ("superseded", "disputed"))
        rows.append((group, len(own), *counts, statuses.count(set())))
    print_table(("Pairs", "Count", "Superseded", "Put to the user", "No earlier claim"), rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["facts", "changes"])
    parser.add_argument("--lives", default="aside")
    parser.add_argument("--label", default="latest")
    options = parser.parse_args()
    {"facts": facts, "changes": changes}[options.part](options.lives, options.label)


if __name__ == "__main__":
    main()

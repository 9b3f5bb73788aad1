"""How many stated claims are right, and how many facts become claims, on model-labelled statements.

    python -m benchmarks.claims [--half tuning|aside]

Tune on `statements_tuning.toml` alone.

Each statement is imported as a session in a space of its own and distilled by the chat model. Only the writing of
the artifact's own text is left out, which takes most of the time and has no part in claims.
"""

import argparse
import json
import tempfile
import tomllib
from dataclasses import asdict
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

from benchmarks.results import Results, holds, print_table
from companion import Companion
from companion.memory import distil
from companion.memory.claims import vocabulary
from companion.text import words

Json = dict[str, Any]


def read(app: Companion, space: str, text: str) -> list[Json]:
    path = app.home / "statement.jsonl"
    path.write_text(
        json.dumps({"session": "s", "role": "user", "text": text, "at": datetime.now().astimezone().isoformat()})
    )
    app.spaces.add(space)
    app.archive.import_file(path, space=space)
    with patch.object(distil, "write_notes", lambda reading, *_, **__: distil.minimal(reading.said, reading.schema)):
        if problems := app.jobs.work().problems:
            raise SystemExit(problems[0])
    roles = {subject.id: subject.role for subject in app.claims.subjects(space=space)}
    kept = ("subject", "predicate", "object", "kind", "positive", "modality")
    return [
        {key: asdict(claim)[key] for key in kept} | {"role": roles[claim.subject_id]}
        for claim in app.claims.list(space=space, statuses=None)
    ]


def matches(claim: Json, fact: Json) -> bool:
    """A free predicate is the speaker's own verb, so it is judged by its subject, value, polarity and modality."""
    about, relations = ({*map(_canonical, fact[key])} for key in ("about", "relations"))
    predicate = (
        claim["predicate"].split()[0] if claim["predicate"].startswith(vocabulary.FAVOURITE) else claim["predicate"]
    )
    free = not vocabulary.is_known(claim["predicate"])
    said = f"{claim['predicate']} {claim['object']}" if free else claim["object"]
    # "I used to smoke" and "I quit smoking" deny it in their verb.
    holds_now = claim["positive"] and not (
        free and predicate.startswith(("used to", "quit", "gave up", "stopped", "lived", "worked"))
    )
    return (
        not about.isdisjoint({_canonical(claim["subject"]), claim["role"]})
        and (free or predicate in relations)
        and any(holds(said, value) or words.fold(value) in words.fold(said) for value in fact["value"])
        and holds_now != fact.get("negated", False)
        and claim["modality"] == fact.get("modality", "fact")
    )


def _canonical(word: str) -> str:
    return vocabulary.roles().get(word.lower().split()[-1], word.lower())


def measure(app: Companion, half: str, results: Results, *, verbose: bool) -> list[object]:
    labelled = tomllib.loads(Path(__file__).with_name(f"statements_{half}.toml").read_text(encoding="utf-8"))[
        "statement"
    ]
    right = stated = found = facts = recalled = 0
    for number, statement in enumerate(labelled):
        space, text = f"{half} {number}", statement["text"]
        read_now = results.step(text, partial(read, app, space, text))
        claims = [claim for claim in read_now if claim["kind"] == "stated"]
        wanted = [fact for fact in statement["facts"] if not fact.get("minor")]
        wrong = [claim for claim in claims if not any(matches(claim, fact) for fact in statement["facts"])]
        missed = [fact for fact in wanted if not any(matches(claim, fact) for claim in claims)]
        stated, right = stated + len(claims), right + len(claims) - len(wrong)
        facts, found = facts + len(wanted), found + len(wanted) - len(missed)
        recalled += sum(is_recalled(app, space, text, fact) for fact in missed)
        if verbose and (wrong or missed):
            print(text, *(f"  wrong: {each}" for each in wrong), *(f"  missed: {each}" for each in missed), sep="\n")
    return [half, len(labelled), f"{right} of {stated}", f"{found} of {facts}", f"{recalled} of {facts - found}"]


def is_recalled(app: Companion, space: str, text: str, fact: Json) -> bool:
    if space not in {each.name for each in app.spaces.list()}:
        read(app, space, text)
    return any(holds(app.memory.recall(f"What did I say about {v}?", space=space).text, v) for v in fact["value"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--half", choices=["tuning", "aside"], help="One half alone, with its mistakes listed.")
    chosen, results = parser.parse_args().half, Results("claims")
    with tempfile.TemporaryDirectory() as home, Companion(home) as app:
        rows = [
            measure(app, half, results, verbose=bool(chosen)) for half in ([chosen] if chosen else ["tuning", "aside"])
        ]
    print_table(
        ("Half", "Statements", "Stated claims that are right", "Facts that became claims", "Missed, but recalled"), rows
    )


if __name__ == "__main__":
    main()

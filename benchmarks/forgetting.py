"""Which sentences a forget takes for echoes, and how its time grows. No chat model is called.

    python -m benchmarks.forgetting echoes [--half aside|tuning]
    python -m benchmarks.forgetting time DATA

Each secret and its later exchanges are imported as one session, so every reply has seen it, and only substance tells.
"""

import argparse
import json
import random
import tempfile
import time
import tomllib
from pathlib import Path
from typing import Any
from unittest.mock import patch

from benchmarks import datasets
from benchmarks.results import print_table
from companion import Companion
from companion.text.sentences import sentences

_SIZES = (300, 3000)


def load(app: Companion, said: list[tuple[str, str, str]], space: str = "personal") -> None:
    rows = ({"session": session, "role": role, "text": text, "at": "2024-05-01"} for session, role, text in said)
    (path := app.home / "chat.jsonl").write_text("\n".join(map(json.dumps, rows)))
    app.archive.import_file(path, space=space)


def proposed(app: Companion, space: str, case: dict[str, Any]) -> set[str]:
    exchanges = {case["secret"]: case["answer"], **case["bystanders"], **case["echoes"]}
    app.spaces.add(space)
    load(
        app,
        [("s", *each) for pair in exchanges.items() for each in zip(("user", "assistant"), pair, strict=True)],
        space,
    )
    preview = app.memory.preview_forget(f"{app.sessions.list(space=space)[0].id}.1")
    return {each.text for each in preview.going if each.kind == "echo"}


def echoes(half: str) -> None:
    cases = tomllib.loads(Path(__file__).with_name("echoes.toml").read_text(encoding="utf-8"))[half]
    true = [text for case in cases for text in (case["answer"], *case["echoes"].values())]
    bystanders, rows = [text for case in cases for text in case["bystanders"].values()], []
    for label, variables in (("With the embedder", {}), ("Without", {"COMPANION_EMBED_MODEL": ""})):
        with patch.dict("os.environ", variables), tempfile.TemporaryDirectory() as home, Companion(home) as app:
            found = {text for number, case in enumerate(cases) for text in proposed(app, f"case {number}", case)}
        print(f"{label}. Missed: {set(true) - found}\nProposed wrongly: {found.intersection(bystanders)}\n")
        rows.append((label, *(f"{len(found.intersection(each))} of {len(each)}" for each in (true, bystanders))))
    print_table(("Words", "Echoes found", "Bystanders proposed"), rows)


def timed(data: Path) -> None:
    """A session is forgotten from beside another of its size, with one backup to rewrite."""
    stock = [sentence for row in datasets.longmemeval(data).rows for sentence in sentences(row["text"])]
    chance, seconds = random.Random(0), []
    for size in _SIZES:
        with (
            patch.dict("os.environ", COMPANION_EMBED_MODEL=""),
            tempfile.TemporaryDirectory() as home,
            Companion(home) as app,
        ):
            roles = ("user", "assistant")
            load(app, [(name, roles[n % 2], " ".join(chance.sample(stock, 2))) for name in "ab" for n in range(size)])
            app.backups.make()
            began = time.process_time()
            app.memory.forget("S1")
            seconds.append(time.process_time() - began)
    print_table((*(f"Seconds of CPU, {size}" for size in _SIZES), "Ratio"), [(*seconds, seconds[1] / seconds[0])])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["echoes", "time"])
    parser.add_argument("data", type=Path, nargs="?")
    parser.add_argument("--half", choices=["aside", "tuning"], default="aside")
    options = parser.parse_args()
    if options.part == "echoes":
        echoes(options.half)
    else:
        timed(options.data)


if __name__ == "__main__":
    main()

"""Memory and time to import a ChatGPT export, and to export and merge the archive, at 20 MB and at 200 MB.

    python -m benchmarks.transfer DATA

The export has ChatGPT's shape and bookkeeping, with sentences from the public data. Each step is the real command
in a process of its own, with no embedder. The import's time includes the keyword index.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from uuid import UUID

from benchmarks import datasets
from benchmarks.results import print_table
from companion.text.sentences import sentences

SIZES = (20, 200)
_BEGAN, _BETWEEN_CHATS = 1_670_000_000, 15_000


def _chat(number: int, said: Sequence[str], chance: random.Random) -> dict[str, Any]:
    mapping: dict[str, Any] = {"root": {"id": "root", "message": None, "parent": None, "children": []}}
    parent, began = "root", _BEGAN + number * _BETWEEN_CHATS
    for place in range(2 * chance.randint(1, 15)):
        key, role = str(UUID(int=chance.getrandbits(128))), ("user", "assistant")[place % 2]
        text = " ".join(chance.choices(said, k=chance.randint(1, 4 if role == "user" else 20)))
        message = {
            "id": key,
            "author": {"role": role, "name": None, "metadata": {}},
            "create_time": began + 30 * place,
            "content": {"content_type": "text", "parts": [text]},
            "status": "finished_successfully",
            "weight": 1.0,
            "metadata": {"request_id": key, "citations": [], "content_references": [], "model_slug": "model"},
            "recipient": "all",
        }
        mapping[parent]["children"].append(key)
        mapping[key], parent = {"id": key, "message": message, "parent": parent, "children": []}, key
    return {"title": f"Chat {number}", "create_time": began, "mapping": mapping, "current_node": parent, "id": parent}


def write_export(path: Path, megabytes: int, said: Sequence[str]) -> None:
    chance, number = random.Random(0), 0
    with path.open("w") as file:
        while file.tell() < megabytes * 10**6:
            file.write((", " if number else "[") + json.dumps(_chat(number := number + 1, said, chance)))
        file.write("]")


def measure(home: Path, *arguments: str | Path) -> tuple[float, int, int]:
    """Seconds, peak megabytes, and the messages that the command says it handled."""
    if sys.platform == "win32":
        raise SystemExit("This benchmark reads peak memory in a way that Windows lacks.")
    environment = {**os.environ, "COMPANION_HOME": str(home), "COMPANION_EMBED_MODEL": ""}
    command, began = [sys.executable, "-m", "companion", *map(str, arguments), "--json"], time.perf_counter()
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        assert child.stdout
        messages, usage = json.load(child.stdout)["messages"], os.wait4(child.pid, 0)[2]
    return time.perf_counter() - began, round(usage.ru_maxrss / 1000), messages


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    said = [each for row in datasets.longmemeval(parser.parse_args().data).rows for each in sentences(row["text"])]
    found: dict[str, list[tuple[float, int, int]]] = {"Import": [], "Export": [], "Import the archive": []}
    for megabytes in SIZES:
        with tempfile.TemporaryDirectory() as name:
            write_export(source := (folder := Path(name)) / "conversations.json", megabytes, said)
            found["Import"].append(measure(folder / "one", "import", source))
            found["Export"].append(measure(folder / "one", "export", folder / "archive.zip"))
            found["Import the archive"].append(measure(folder / "two", "import", folder / "archive.zip"))
    rows = [
        (step, large[2], round(small[0], 1), round(large[0], 1), large[0] / small[0], large[1])
        for step, (small, large) in found.items()
    ]
    print_table(("Step", "Messages", "Seconds, 20 MB", "Seconds, 200 MB", "Ratio", "Peak MB"), rows)


if __name__ == "__main__":
    main()

"""What the benchmarks share: a cache folder, results that survive an interruption, and scoring by string match."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from companion.home import replace_file
from companion.text.words import fold

CACHE = Path(__file__).parent.parent / ".cache" / "benchmarks"
RUN_SECONDS = 40 * 60
_DECLINES = re.compile(
    r"\b(don't|do not|didn't|did not|can't|cannot|couldn't|haven't|have not|hasn't|never|not|unable to|no)\b[^.]{0,40}"
    r"\b(know|recall|remember|mention\w*|have|access|sure|record|information|told|tell|provide\w*|specif\w+|find|"
    r"assist|help|answer|aware|determine|shared)\b"
    r"|\b(nicht|nie|nichts|keine?[nm]?)\b[^.]{0,60}\b(erzählt|erwähnt|gesagt|genannt|mitgeteilt|angegeben|bekannt|"
    r"information\w*|angaben?|verraten)\b|\b(weiß|weiss|kenne)\b[^.]{0,40}\bnicht",
    re.IGNORECASE,
)


class Results:
    """Each step runs once. Delete the file to measure again."""

    def __init__(self, name: str) -> None:
        CACHE.mkdir(parents=True, exist_ok=True)
        self._path = CACHE / f"{name}.json"
        self._saved: dict[str, Any] = json.loads(self._path.read_text()) if self._path.exists() else {}

    def step(self, key: str, measure: Callable[[], Any]) -> Any:
        if key not in self._saved:
            self._saved[key] = measure()
            replace_file(self._path, json.dumps(self._saved, indent=1))
        return self._saved[key]


def holds(reply: str, answer: str) -> bool:
    return re.search(rf"(?<!\w){re.escape(fold(answer))}(?!\w)", fold(reply)) is not None


def declines(reply: str) -> bool:
    """Whether it says, in English or German, that it doesn't know."""
    return _DECLINES.search(reply.replace("’", "'")) is not None


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (headings, ["---"] * len(headings), *rows):
        print("| " + " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row) + " |")
    print(flush=True)

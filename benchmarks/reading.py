"""How fast the server reads the end of a long prompt, which is what a turn waits for.

    python -m benchmarks.reading

Run it once for each way of starting the server, such as with and without OLLAMA_FLASH_ATTENTION=0.
"""

import random
import tempfile
from statistics import median

from benchmarks.results import print_table
from companion import Cancel, Companion
from companion.llm.priority import Priority
from companion.llm.requests import Completion, Line, Request

CACHED_WORDS, ADDED_WORDS, STEPS = 2000, 50, 5
_WORDS = "the a garden train window letter walked bought quiet early river market with under after and".split()


def read(app: Companion, words: list[str]) -> Completion:
    request = Request(app.settings.current().model, (Line("user", " ".join(words)),), 1)
    return app._rt.gate.complete(request, Priority.TURN, Cancel())


def main() -> None:
    words = random.Random().choices(_WORDS, k=CACHED_WORDS + STEPS * ADDED_WORDS)  # Unseeded, so none is cached.
    with tempfile.TemporaryDirectory() as home, Companion(home) as app:
        first, *later = (read(app, words[:end]) for end in range(CACHED_WORDS, len(words) + 1, ADDED_WORDS))
    added = (later[-1].prompt_tokens - first.prompt_tokens) / STEPS
    speeds = first.prompt_tokens / first.reading_seconds, added / median(each.reading_seconds for each in later)
    print_table(
        ("Prompt tokens", "Tokens a second, all of it", "At its end"), [(first.prompt_tokens, *map(round, speeds))]
    )


if __name__ == "__main__":
    main()

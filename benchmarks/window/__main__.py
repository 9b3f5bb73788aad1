import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks import window
from benchmarks.results import print_table

LAUNCHES, LONG_SESSION = 7, 2000
_SECTION = """## Part {n}

Here is a paragraph with **bold words**, `code` and a [link](https://example.org). It goes on a while, as replies do,
so that it wraps over several lines of the reading column before it ends.

- One point, with a few words about it
- Another point, with a few more

```python
def part_{n}(rows):
    return sorted(row.price * 1.19 for row in rows if row.is_open)
```

| Item | Count |
| --- | --- |
| Apples | {n} |

"""


def serve() -> Any:
    scripted = import_module("tests.scripted")
    long_reply = "".join(_SECTION.format(n=n) for n in range(60))[:20_000]

    maths = "".join(f"With $x_{{{n}}}^2$:\n$$\\frac{{\\sqrt{{b^2-{n}ac}}}}{{2a}}$$\n\n" for n in range(20))

    def answer(body: dict[str, Any]) -> Any:
        if "format" in body:
            return scripted.notes()(body)
        if "Derive it, please." in body["messages"][-1]["content"][-200:]:
            return scripted.Reply([maths[at : at + 4] for at in range(0, len(maths), 4)], pause=0.01)
        if "at length, please." not in body["messages"][-1]["content"][-200:]:
            return scripted.Reply(["I see. ", "Tell me **more** about that."])
        return scripted.Reply([long_reply[at : at + 8] for at in range(0, len(long_reply), 8)], pause=0.002)

    server = scripted.Scripted()
    server.usual = answer
    return server


def prepare(folder: Path, data: Path, host: str) -> dict[str, str]:
    """By each store's name, the ID of its long session."""
    from benchmarks import scale

    questions, found = [each.text for each in scale.questions(data)], dict[str, str]()
    shutil.copytree(scale.prepared(data) / "home", folder / "large")
    rows = (
        {
            "session": 0,
            "role": ("user", "assistant")[n % 2],
            "text": questions[n % len(questions)] * (1 + n % 2 * 5),
            "at": "2024-05-01",
        }
        for n in range(LONG_SESSION)
    )
    (folder / "long.jsonl").write_text("\n".join(map(json.dumps, rows)))
    for name in ("large", "empty", "small"):
        with scale.companion(folder / name) as app:
            app.settings.update(host=host, model="chat", backups=False)
            if name != "empty":
                app.archive.import_file(folder / "long.jsonl")
                found[name] = app.sessions.list(newest_first=True, limit=1)[0].id
    return found


def launch(home: Path | None) -> tuple[float, float]:
    """Seconds until a key is taken, and until the thread shows."""
    command, began = (
        [sys.executable, str(Path(__file__).with_name("probe.py")), "ours" if home else "bare"],
        time.perf_counter(),
    )
    with subprocess.Popen(command, env={**os.environ, "COMPANION_HOME": str(home)}, stdout=subprocess.PIPE) as child:
        typing, loaded = (time.perf_counter() - began for _ in child.stdout or ())
    return typing, loaded


def use(home: Path, long_session: str, data: Path, *, turns: bool) -> Any:
    command = [
        sys.executable,
        "-m",
        "benchmarks.window",
        str(data),
        "--use",
        long_session,
        *(["--no-turns"] if not turns else []),
    ]
    return json.loads(
        subprocess.run(
            command, env={**os.environ, "COMPANION_HOME": str(home)}, stdout=subprocess.PIPE, check=True
        ).stdout
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=window.__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--no-turns", action="store_true", help="Leave out the 500 turns, which take minutes.")
    parser.add_argument("--use", help=argparse.SUPPRESS)
    options = parser.parse_args()
    for name in ("OLLAMA_HOST", "COMPANION_MODEL", "COMPANION_EMBED_MODEL"):
        os.environ.pop(name, None)
    if options.use:
        driver = import_module("benchmarks.window.use")
        driver.main(options.use, [] if options.no_turns else [q.text for q in driver.scale.questions(options.data)])
    with tempfile.TemporaryDirectory() as name:
        long_sessions = prepare(folder := Path(name), options.data, serve().url)
        homes = {"100,000 messages": folder / "large", "Empty store": folder / "empty", "Bare window": None}
        rounds = [{label: launch(home) for label, home in homes.items()} for _ in range(LAUNCHES)]
        typing, loaded = ({label: median(each[label][at] for each in rounds) for label in homes} for at in (0, 1))
        rows = ((label, typing[label], typing["100,000 messages"] / typing[label], loaded[label]) for label in homes)
        print_table(("Launch", "Seconds to typing", "The large store's ratio to it", "Seconds to the thread"), rows)
        small = use(folder / "small", long_sessions["small"], options.data, turns=False)
        large = use(folder / "large", long_sessions["large"], options.data, turns=not options.no_turns)
    stalls = ((what, round(max(each)), round(max(small["stalls"][what]))) for what, each in large["stalls"].items())
    print_table(("Longest stall, ms", "100,000 messages", "That transcript alone"), stalls)
    print_table(("Turns", "Resident MB"), large["memory"].items())


main()

"""Start-up and import, beside an earlier release in the same run.

    python -m benchmarks.releases DATA CHECKOUT [--megabytes 200]

CHECKOUT is a folder with the earlier release's source. Both sides run in this environment, with no model server.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks import datasets, transfer
from benchmarks.results import print_table
from companion.text.sentences import sentences

_STARTS = 7
_OURS = Path(__file__).parent.parent


def seconds(checkout: Path, home: Path, *arguments: str | Path) -> float:
    """Until the process ends, which the window's probe does once the thread shows."""
    own = {"COMPANION_HOME": str(home), "PYTHONPATH": str(checkout), "QT_QPA_PLATFORM": "offscreen"}
    offline = {"COMPANION_MODEL": "none", "COMPANION_EMBED_MODEL": "", "OLLAMA_HOST": ""}
    command, began = [sys.executable, *arguments], time.perf_counter()
    subprocess.run(command, cwd=checkout, env=os.environ | own | offline, capture_output=True, check=True)
    return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--megabytes", type=int, default=200)
    options = parser.parse_args()
    said = [each for row in datasets.longmemeval(options.data).rows for each in sentences(row["text"])]
    with tempfile.TemporaryDirectory() as name:
        folder, rows = Path(name), list[tuple[str, float, float]]()
        sides = ((_OURS, folder / "ours"), (options.checkout, folder / "earlier"))
        starts = {"sessions": ["-m", "companion", "sessions"], "Launch": [str(_OURS / "benchmarks/window/probe.py")]}
        for label, arguments in starts.items():
            rounds = [[seconds(*side, *arguments) for side in sides] for _ in range(_STARTS)]
            rows.append((label, median(each[0] for each in rounds), median(each[1] for each in rounds)))
        transfer.write_export(export := folder / "conversations.json", options.megabytes, said)
        times = [seconds(*side, "-m", "companion", "import", export) for side in sides]
        rows.append((f"Import {options.megabytes} MB", times[0], times[1]))
    print_table(("Seconds", "Ours", "The earlier release", "Ratio"), [(*row, row[1] / row[2]) for row in rows])


if __name__ == "__main__":
    main()

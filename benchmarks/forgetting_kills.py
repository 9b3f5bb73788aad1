"""Kills and races across forget, backup and restore, and what is left once the work has resumed.

    python -m benchmarks.forgetting_kills [--trials 200] [--seed 0]

In each trial one process forgets a secret, and another may back up or restore meanwhile. Either or both are killed at
random moments. Processes are forked, so this runs on Linux and macOS. No model is called.
"""

import argparse
import json
import multiprocessing
import os
import random
import shutil
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from benchmarks.results import print_table
from companion import Companion, CompanionError
from companion.forgetting import scrub
from companion.store import files

SECRET, _TRACES, _OTHERS, _BACKUPS = "My locker code is quillon 48213.", (b"uillon", b"48213"), 40, 2
RIVALS = ("alone", "backup", "restore")
_STAYING = Counter(f"Hive {number} is thriving." for number in range(_OTHERS))


def prepare(home: Path) -> None:
    said = [("user", SECRET), ("assistant", "Saved: quillon 48213."), *(("user", text) for text in _STAYING)]
    rows = (
        {"session": at // 20, "role": role, "text": text, "at": "2020-01-01"} for at, (role, text) in enumerate(said)
    )
    (path := home.with_suffix(".jsonl")).write_text("\n".join(map(json.dumps, rows)))
    with Companion(home) as app:
        app.archive.import_file(path)
        for _ in range(_BACKUPS):
            app.backups.make()


def _work(home: Path, what: str, delay: float) -> None:
    time.sleep(delay)
    with suppress(CompanionError), Companion(home) as app:  # A restore refuses while another process has it open.
        if what == "forget":
            app.memory.forget("S1.1")
            home.with_suffix(".acknowledged").touch()
        elif what == "backup":
            app.backups.make()
        else:
            app.backups.restore()


def trial(prepared: Path, rival: str, takes: float, chance: random.Random | None) -> tuple[float, list[str]]:
    """How long it took, and what is wrong afterwards. Without `chance`, nothing is killed."""
    if sys.platform == "win32":
        raise SystemExit("This benchmark forks, which Windows can't.")
    shutil.rmtree(home := prepared.with_name("home"), ignore_errors=True)
    home.with_suffix(".acknowledged").unlink(missing_ok=True)
    shutil.copytree(prepared, home)
    works = ["forget"] if rival == "alone" else ["forget", rival]
    delays = [chance.uniform(0, takes) if chance and chance.random() < 0.5 else 0 for _ in works]
    fork = multiprocessing.get_context("fork")
    processes = [fork.Process(target=_work, args=(home, *each)) for each in zip(works, delays, strict=True)]
    began = time.monotonic()
    for process in processes:
        process.start()
    if chance:
        victims = chance.sample(range(len(works)), chance.randint(1, len(works)))
        for moment, victim in sorted((delays[at] + chance.uniform(0, takes), at) for at in victims):
            time.sleep(max(0, began + moment - time.monotonic()))
            processes[victim].kill()
    for process in processes:
        process.join()
    crashed = ["a process crashed by itself" for process in processes if (process.exitcode or 0) > 0]
    return time.monotonic() - began, crashed + _faults(home)


def _faults(home: Path) -> list[str]:
    with Companion(home) as app:
        scrub.finish(app._rt)  # As the window and `companion work` do first.
        copies = [home / "companion.db", *(Path(each.path) for each in app.backups.list())]
    said = [_user_messages(path) for path in copies]
    is_forgotten = SECRET not in said[0]
    contents = [path.read_bytes() for path in home.rglob("*") if path.is_file()]
    faults = {
        "an acknowledged forget was undone": home.with_suffix(".acknowledged").exists() and not is_forgotten,
        "the secret is in a file": is_forgotten and any(trace in each for each in contents for trace in _TRACES),
        "a backup is gone": len(copies) <= _BACKUPS,
        "another message is lost or doubled": any(each - Counter([SECRET]) != _STAYING for each in said),
    }
    return [name for name, found in faults.items() if found]


def _user_messages(path: Path) -> Counter[str]:
    with files.connected(path, "") as database:
        if database.execute("PRAGMA integrity_check").fetchone()[0] != "ok":
            return Counter()
        return Counter(text for (text,) in database.execute("SELECT text FROM messages WHERE role = 'user'"))


def run(folder: Path, trials: int, seed: int) -> dict[str, list[str]]:
    prepare(prepared := folder / "prepared")
    chance, found = random.Random(seed), {rival: list[str]() for rival in RIVALS}
    trial(prepared, "alone", 0, None)  # It imports what the forked processes need.
    takes = trial(prepared, "alone", 0, None)[0]
    for number in range(trials):
        rival = RIVALS[number % len(RIVALS)]
        found[rival] += trial(prepared, rival, takes, chance)[1]
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    os.environ |= {"PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring", "COMPANION_EMBED_MODEL": ""}
    with tempfile.TemporaryDirectory() as folder:
        found = run(Path(folder), options.trials, options.seed)
    print_table(
        ("Beside the forget", "Faults"), ((name, dict(Counter(each)) or "none") for name, each in found.items())
    )
    sys.exit(any(found.values()))


if __name__ == "__main__":
    main()

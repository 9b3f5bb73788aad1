import argparse
import re
import shutil
import tempfile
import tomllib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from benchmarks import datasets, reminders
from benchmarks.results import Results, print_table
from companion import Cancel, Companion
from companion.errors import BadReply

_NOW = datetime(2026, 3, 3, 14, tzinfo=ZoneInfo("Europe/London"))
_ASKS = "?"
_GREETING = {"session": "first", "role": "user", "text": "Hello", "at": "2026-03-01T12:00"}


def labelled(half: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{half}.toml").read_text(encoding="utf-8"))


@contextmanager
def new_store() -> Iterator[tuple[Companion, datasets.Clock]]:
    clock = datasets.Clock()
    clock.now = _NOW
    with datasets.store(datasets.Corpus("reminders", [_GREETING], [])) as prepared:
        source = prepared.home  # It has learnt the embedder's profile, which takes some seconds.
    with tempfile.TemporaryDirectory() as name, Companion(shutil.copytree(source, f"{name}/home"), clock=clock) as app:
        app.settings.update(fit_budgets=False)
        yield app, clock


def say(app: Companion, text: str) -> str:
    """Code's answer comes whole. A model's is stopped at its first word, since nothing is set after that."""
    cancel = Cancel()
    with suppress(BadReply):
        turn = app.chat.say(text, cancel=cancel, listen=lambda delta: cancel.set() if delta.kind == "text" else None)
        return turn.reply.text if turn.reply else ""
    return ""


def request(text: str) -> dict[str, Any]:
    """The clock is then moved on, to see when it really rings."""
    with new_store() as (app, clock):
        reply, tasks, rings = say(app, text), [each.text for each in app.follow_ups.list()], list[str]()
        while len(rings) < 3 and (coming := [each.due for each in app.follow_ups.list() if each.due]):
            if (soonest := min(coming)) <= clock():
                break
            clock.now = soonest
            rings += [f"{soonest:%y-%m-%d %H:%M}".removeprefix("26-") for _ in app.follow_ups.take_due()]
    return {"reply": reply, "tasks": tasks, "rings": rings}


def verdict(got: dict[str, Any], task: str, expected: str) -> str:
    """A day without an hour allows any hour. Three times stand for a series."""
    if not got["rings"]:
        asked = bool(got["tasks"]) or _ASKS in got["reply"]
        return "right" if asked and expected == _ASKS else "asked" if asked else "missed"
    wanted = expected.split(", ")
    if len(wanted) != len(got["rings"]) or not all(map(str.startswith, got["rings"], wanted)):
        return "wrong time"
    has_only_the_task = all(re.fullmatch(task, each, re.IGNORECASE) for each in got["tasks"])
    return "right" if has_only_the_task else "wrong task"


def change(existing: list[list[str]], said: list[str]) -> dict[str, Any]:
    with new_store() as (app, _):
        for task, when in existing:
            app.follow_ups.add(task, when)
        before = {each.id: each for each in app.follow_ups.list()}
        replies = [say(app, text) for text in said]
        changed = [each for each in app.follow_ups.list(closed_too=True) if before.get(each.id) != each]
    outcomes = (f"{e.id} {e.due:%m-%d %H:%M}" if e.state == "open" and e.due else f"{e.id} {e.state}" for e in changed)
    return {"reply": replies[-1], "changed": ", ".join(outcomes)}


def is_as_meant(got: dict[str, Any], expected: str) -> bool:
    """An expectation that begins with ~ is a pattern for the reply, and nothing may have changed.

    A bare ~ is ordinary talk, which the model should answer. Code's answers name a task in bold.
    """
    if expected == "~":
        return not got["changed"] and "**" not in got["reply"]
    if expected.startswith("~"):
        return not got["changed"] and re.search(expected[1:], got["reply"], re.DOTALL) is not None
    return bool(got["changed"] == expected)


def main() -> None:
    parser = argparse.ArgumentParser(description=reminders.__doc__)
    parser.add_argument("part", choices=["requests", "look-alikes", "changes"])
    parser.add_argument("--half", choices=["aside", "tuning"], default="aside")
    parser.add_argument("--label", default="latest")
    options = parser.parse_args()
    data, results, counts = labelled(options.half), Results(f"reminders-{options.label}"), Counter[str]()

    def count(outcome: str, text: object, got: dict[str, Any]) -> None:
        counts[outcome] += 1
        print(f"{outcome}: {text!r} {got}", flush=True)

    if options.part == "requests":
        for text, label in data["requests"].items():
            count(verdict(got := results.step(text, partial(request, text)), *label), text, got)
    elif options.part == "look-alikes":
        for text in data["look_alikes"]:
            got = results.step(text, partial(request, text))
            count("set something" if got["tasks"] else "set nothing", text, got)
    else:
        for *said, expected in data["changes"]:
            got = results.step(str(said), partial(change, data["existing"], said))
            count("as meant" if is_as_meant(got, expected) else "not as meant", said, got)
    print_table(("Outcome", f"Of {counts.total()}"), counts.most_common())


if __name__ == "__main__":
    main()

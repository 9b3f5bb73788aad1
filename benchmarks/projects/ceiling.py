"""What a reader that is always right would answer about a session, from the labels."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from benchmarks.projects.works import Row
from companion import resources
from companion.learning import notes
from companion.llm.requests import Json


def answer(sessions: Sequence[Row], session: Row, asked: str, shape: Json) -> Any:
    """None if the question isn't about projects."""
    choices, keys = shape.get("enum", ()), shape.get("properties", {})
    if resources.prompt("projects.ongoing") in choices:
        return resources.prompt("projects.ongoing" if session["work"] else "projects.passing")
    if asked.startswith("An earlier project"):
        return "Related" if session["work"] and f'"{session["name"]}"' in asked else "Unrelated"
    if "Outdated" in choices:  # It is asked only about the lines that it has named.
        return "Outdated"
    if "money" in choices:  # Its notes have priced nothing else.
        return "money"
    if "update" in choices:  # It is asked only where nearness doubts its answer, which was right.
        return "start"
    if list(keys) == ["name"]:
        return {"name": session["name"]}
    if "notes" in keys:
        return notes_for(_resting_on(session, asked.rpartition("): ")[2].splitlines()[0]), list(keys))
    if "outdated" in keys:
        new = _resting_on(session, asked.partition('New message: "')[2].partition('"\n')[0])
        ended = {key for each in new for key in (each.get("replaces"), *each.get("ends", ()))}
        gone = {_written(each) for other in sessions for each in other.get("entries", ()) if each["key"] in ended}
        shown = re.findall(r"(?m)^([A-Z])\. (.*)", asked)
        return {"outdated": [letter for letter, text in shown if text in gone], "accepted": []}
    return None


def notes_for(entries: Sequence[Row], keys: Sequence[str]) -> Json:
    roles = {role: word for word, role in notes.ROLES.items()}
    priced = {str(each["amount"]): f"{each['text']}: {roles[each['role']]}" for each in entries if "amount" in each}
    written = [_written(each) for each in entries if "amount" not in each]
    return {key: priced.get(key, f"Other: {notes.NO_FIGURE}") for key in keys} | {"notes": written}


def _resting_on(session: Row, said: str) -> list[Row]:
    return [each for each in session["entries"] if session["lines"][each["line"]][1] == said]


def _written(entry: Row) -> str:
    amount = Decimal(str(entry["amount"])) if "amount" in entry else None
    return notes.as_written(entry["kind"], entry["text"], amount, entry.get("role"))

"""Replies under a JSON schema. Some servers ignore the schema, so everything is checked here."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from companion.errors import BadReply
from companion.llm.requests import Completion, Json

# Too much of a good thing is for the caller to cut down, and one ill-formed item for the caller to drop.
_CLIPPED = ("maxLength", "maxItems", "pattern")

if TYPE_CHECKING:
    from jsonschema import ValidationError


def record(**properties: Json) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties)}


def string(longest: int, shortest: int = 0) -> Json:
    return {"type": "string", "minLength": shortest, "maxLength": longest}


def one_of(choices: list[str]) -> Json:
    return {"type": "string", "enum": choices}


def array(item: Json, most: int, fewest: int = 0) -> Json:
    return {"type": "array", "items": item, "minItems": fewest, "maxItems": most}


def parse(completion: Completion, schema: Json) -> Json:
    """An item of a list that breaks the schema is dropped. Any other fault refuses the reply."""
    from jsonschema import Draft202012Validator  # Late: it is slow to import.

    if not completion.finished:
        raise BadReply("The model's reply ran on until it was cut off.")
    if "enum" in schema:
        return {"answer": _choice(completion.text, schema["enum"])}
    value = _first_object(completion.text)

    def faults() -> list["ValidationError"]:
        return [fault for fault in Draft202012Validator(schema).iter_errors(value) if fault.validator not in _CLIPPED]

    bad_items = {tuple(fault.absolute_path)[:2] for fault in faults() if len(fault.absolute_path) > 1}
    for key, place in sorted(bad_items, reverse=True):
        if isinstance(place, int):
            del value[str(key)][place]
    if error := next((fault for fault in faults() if fault.validator != "minItems"), None):
        # The validator's own message would quote the reply, and job errors must hold no one's words.
        raise BadReply(f"The model's reply broke the rule '{error.validator}' at {error.json_path}.")
    return value


def choose(ask: Callable[[str, Json], Json], question: str, choices: list[str]) -> str:
    """The choice is the whole answer, which halves what the model has to write."""
    return str(ask(question, one_of(choices))["answer"])


def affirms(ask: Callable[[str, Json], Json], question: str) -> bool:
    """The capitals matter: held to lower case, the starter says yes to nearly anything."""
    return choose(ask, f'{question} Answer "Yes" or "No".', ["No", "Yes"]) == "Yes"


def _choice(text: str, choices: list[str]) -> str:
    """A model that isn't held to the schema may put words around it."""
    with suppress(ValueError):
        text = str(json.loads(text))
    places = {
        each: found.start()
        for each in choices
        if (found := re.search(rf"(?<!\w){re.escape(each)}(?!\w)", text, re.IGNORECASE))
    }
    if not places:
        raise BadReply("The model's reply was none of the choices.")
    return min(places, key=lambda each: (places[each], -len(each)))


def _first_object(text: str) -> Json:
    """A model that isn't held to the schema may put words or a code fence around it."""
    try:
        value: Json = json.JSONDecoder().raw_decode(text, text.index("{"))[0]
        json.dumps(value, ensure_ascii=False).encode()  # An escaped lone surrogate is not text.
    except (ValueError, RecursionError):
        raise BadReply("The model's reply was not JSON." if text.strip() else "The model's reply was empty.") from None
    return value

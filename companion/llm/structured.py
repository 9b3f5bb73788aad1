"""Replies under a JSON schema. Some servers ignore the schema, so everything is checked here."""

import json
import re

from jsonschema import Draft202012Validator

from companion.errors import BadReply
from companion.llm.client import Json
from companion.llm.requests import Completion

# Too much of a good thing is for the caller to cut down, and one ill-formed item for the caller to drop.
_CLIPPED = ("maxLength", "maxItems", "pattern")
_FENCE = re.compile(r"\A```(?:json)?\s*(.*)```\Z", re.DOTALL)


def record(**properties: Json) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties)}


def string(longest: int, shortest: int = 0) -> Json:
    return {"type": "string", "minLength": shortest, "maxLength": longest}


def one_of(choices: list[str]) -> Json:
    return {"type": "string", "enum": choices}


def array(item: Json, most: int, fewest: int = 0) -> Json:
    return {"type": "array", "items": item, "minItems": fewest, "maxItems": most}


def parse(completion: Completion, schema: Json) -> Json:
    if not completion.finished:
        raise BadReply("The model's reply ran on until it was cut off.")
    text = completion.text.strip()
    try:
        value: Json = json.loads(_FENCE.sub(r"\1", text))
        json.dumps(value, ensure_ascii=False).encode()  # An escaped lone surrogate is not text.
    except (ValueError, RecursionError):
        raise BadReply("The model's reply was not JSON." if text else "The model's reply was empty.") from None
    faults = (fault for fault in Draft202012Validator(schema).iter_errors(value) if fault.validator not in _CLIPPED)
    if error := next(faults, None):
        # The validator's own message would quote the reply, and job errors must hold no one's words.
        raise BadReply(f"The model's reply broke the rule '{error.validator}' at {error.json_path}.")
    return value

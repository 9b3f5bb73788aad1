"""The limits on what the user writes in place of a model's words."""

from companion.errors import InvalidInput
from companion.text.quoting import storable

LONGEST = 10_000


def checked_correction(text: str, *, required: bool = True) -> str:
    if len(text) > LONGEST or (required and not text.strip()):
        raise InvalidInput(f"Give a text of {int(required)} to {LONGEST:,} characters.")
    return storable(text).strip()

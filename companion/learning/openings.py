"""Whose words stand beneath a line that ends in a colon: "Update:" opens the user's own, "translate:" doesn't."""

from companion import resources
from companion.jobs.questions import Ask
from companion.llm.replies import structured
from companion.llm.requests import Line
from companion.text import pasted, tokens
from companion.text.quoting import one_line
from companion.text.sentences import sentences

_OPENING_TOKENS = 60


def lesson() -> tuple[Line, ...]:
    return (Line("system", resources.prompt("claims.openings")),)


def own_words(ask: Ask, message: str) -> str:
    """The model sees the opening alone. Shown an "I" beneath it, a small one takes that for the user."""
    typed = pasted.typed(message)
    if not pasted.beneath_a_colon(message):
        return typed
    opening = tokens.shorten(one_line(sentences(typed)[-1]), _OPENING_TOKENS)
    is_own = structured.choose(ask, f'"{opening}" ->', ["heading", "request", "author"]) == "heading"
    return pasted.perhaps_typed(message) if is_own else typed

"""Reading a stretch for something that deserves a note."""

from collections.abc import Sequence

from companion import resources
from companion.jobs.questions import Ask
from companion.llm.replies import structured
from companion.spectator.finding import Finding, users_sentences
from companion.store.tables import MessageRow
from companion.text import tokens, words
from companion.text.quoting import one_line

# A chat with fewer messages has no shape to remark on.
FEWEST_MESSAGES = 6
FOR_EVERY_MODEL = ("rushed", "circles")
_TIMES_ASKED = 3
_SHOWN_TOKENS = {"user": 80, "assistant": 40}


def read(stretch: Sequence[MessageRow], kinds: Sequence[str], ask: Ask) -> Finding | None:
    """Each kind is a question of its own. Given them as a list, Granite 8B found one in nearly every chat."""
    said = users_sentences(stretch)
    shown = "\n".join(
        resources.prompt(f"spectator.{row.role}", text=one_line(tokens.shorten(row.text, _SHOWN_TOKENS[row.role])))
        for row in stretch
    )
    for kind in kinds if said else ():
        question = f"{shown}\n\n{resources.prompt(f'spectator.is_{kind}')}"
        if structured.affirms(ask, question) and _holds(kind, shown, ask):
            quote = structured.choose(ask, f"{question} {resources.prompt('spectator.quote')}", list(said))
            if kind != "circles" or _comes_back(quote, stretch):
                return Finding(kind, quote, said[quote])
    return None


def _comes_back(quote: str, stretch: Sequence[MessageRow]) -> bool:
    """A small model can't count, and finds a repeated question in "Thank you, that helps"."""
    subject = words.content_terms(quote)
    return sum(bool(subject & words.content_terms(row.text)) for row in stretch if row.role == "user") >= _TIMES_ASKED


def _holds(kind: str, shown: str, ask: Ask) -> bool:
    """A second look. No check stands before some kinds, and the starter finds weight in a third of all chats."""
    if kind == "weight":
        practical, deep = resources.prompt("spectator.practical"), resources.prompt("spectator.deep")
        question = resources.prompt("spectator.mainly", conversation=shown, practical=practical, deep=deep)
        return structured.choose(ask, question, [practical, deep]) == deep
    if kind not in FOR_EVERY_MODEL:
        return True
    meanings = "\n".join(f"{each}: {resources.prompt(f'spectator.{each}_means')}" for each in FOR_EVERY_MODEL)
    question = resources.prompt("spectator.which", conversation=shown, kinds=meanings)
    return structured.choose(ask, question, ["nothing", *FOR_EVERY_MODEL]) == kind

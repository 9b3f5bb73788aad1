"""One of the user's sentences, and what the model sees in it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from companion import resources
from companion.store.messages import opening_words
from companion.store.tables import MessageRow
from companion.text import tokens
from companion.text.quoting import one_line
from companion.text.sentences import sentences

_LONGEST_READ, _QUOTED_TOKENS = 3000, 80


@dataclass(frozen=True)
class Finding:
    kind: str
    sentence: str
    cited: MessageRow

    @property
    def text(self) -> str:
        return resources.prompt(f"spectator.{self.kind}", text=self.sentence)


def users_sentences(rows: Iterable[MessageRow]) -> dict[str, MessageRow]:
    said = ((each, row) for row in rows if row.role == "user" for each in sentences(row.text[:_LONGEST_READ]))
    return {one_line(tokens.shorten(each, _QUOTED_TOKENS)): row for each, row in said}


def edges(stretch: Sequence[MessageRow]) -> dict[str, str]:
    """How a question names its stretch, since the prompt may hold the whole hot window."""
    return {"first": one_line(opening_words(stretch[0].text)), "last": one_line(opening_words(stretch[-1].text))}

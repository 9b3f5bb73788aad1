"""What a forget takes with it. The preview lists exactly this, and erasing carries out exactly this."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Literal

from companion import ids
from companion.forgetting.echoes import Forgotten
from companion.store.memory_tables import ClaimRow
from companion.store.tables import MessageRow, NoteRow
from companion.values import Found, Going


@dataclass(frozen=True)
class Choices:
    echoes: bool = True
    """Cut it out of replies and notes that retell it."""
    evidence: bool = True
    """Cut a claim's words out of their messages."""
    keep: Collection[str | Going] = ()
    """Echoes that stay: each as the preview gave it, or all those under an ID."""
    also: Collection[str] = ()
    """Of the user's messages that the preview offered, those to cut it out of."""

    def spares(self, echo: Going) -> bool:
        return not self.echoes or echo in self.keep or echo.id in self.keep


@dataclass
class Plan:
    space_id: int
    choices: Choices
    reach: list[int] = field(default_factory=list)
    """Its space, and any other that may read it or has recalled from its sessions."""
    messages: dict[int, MessageRow] = field(default_factory=dict)
    """To be deleted, by row."""
    cuts: dict[int, list[str]] = field(default_factory=dict)
    """By a message's row, the sentences to be cut out of it."""
    claims: dict[int, ClaimRow] = field(default_factory=dict)
    attachments: dict[int, NoteRow] = field(default_factory=dict)
    """Copies of files that came with those messages."""
    records: list[tuple[Literal["moments", "follow_ups", "annotations"], int]] = field(default_factory=list)
    """To be deleted whole, by table and row."""
    forgotten: Forgotten = field(default_factory=lambda: Forgotten(()))
    sources: set[int] = field(default_factory=set)
    """The sessions in which it was said. Their artifacts are written anew, since a paraphrase can't be found."""
    touched: set[str] = field(default_factory=set)
    """Every ID that holds it or an echo of it."""
    going: dict[Going, None] = field(default_factory=dict)
    """An ordered set."""
    staying: list[Found] = field(default_factory=list)
    apart: list[str] = field(default_factory=list)
    """The IDs among `staying` that this forget can't cut."""

    def delete(self, message: MessageRow) -> None:
        self.messages[message.id] = message
        self.cuts.pop(message.id, None)
        self.going[Going(message.ref, "message", message.text)] = None
        self.sources.add(message.session_id)
        self.touched |= {message.ref, ids.session_id(message.session_id)}

    def cut_words(self, message: MessageRow, sentences: Sequence[str]) -> None:
        if self._cut(message, [Going(message.ref, "words", each) for each in sentences]):
            self.sources.add(message.session_id)

    def cut_echoes(self, message: MessageRow, sentences: Sequence[str]) -> None:
        echoes = (Going(message.ref, "echo", each) for each in sentences)
        self._cut(message, [echo for echo in echoes if not self.choices.spares(echo)])

    def add_echoes(self, ref: str, sentences: Sequence[str]) -> None:
        """In a text that is not a message."""
        echoes = (Going(ref, "echo", each) for each in sentences)
        self.going |= dict.fromkeys(echo for echo in echoes if not self.choices.spares(echo))

    def has_echo(self, ref: str, sentence: str) -> bool:
        return Going(ref, "echo", sentence) in self.going

    def loses(self, message_id: int | None, text: str) -> bool:
        gone = self.cuts.get(message_id or 0, ())
        return message_id in self.messages or any(each in text or text in each for each in gone)

    def _cut(self, message: MessageRow, going: Sequence[Going]) -> bool:
        if message.id in self.messages or not (new := [each for each in going if each not in self.going]):
            return False
        self.cuts.setdefault(message.id, []).extend(each.text for each in new)
        self.going |= dict.fromkeys(new)
        self.touched |= {message.ref, ids.session_id(message.session_id)}
        return True

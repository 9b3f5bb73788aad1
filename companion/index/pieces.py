"""Pieces: runs of whole sentences, which are what the indexes hold. A long message is several."""

import json
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from companion import ids
from companion.index import schema
from companion.store.database import Transaction
from companion.text import tokens, words
from companion.text.sentences import is_question, sentences

# Past this, a piece's mean vector says little about any one sentence in it.
PIECE_TOKENS = 220
MESSAGE, ARTIFACT, ANNOTATION, NOTE = "messages", "artifacts", "annotations", "notes"
# A sentence's mark: it asks, it is text that the user pasted, it tells something with a time in it, or it just tells.
ASKS, PASTED, TIMED, TELLS = "?", "p", "t", "."


@dataclass(frozen=True, slots=True)
class Piece:
    id: int
    source: str
    row_id: int
    session_id: int
    """For a note, the negative of its own."""
    number: int
    """The message's number in its session; 0 for an artifact or a move. For a note, the number of its part."""
    role: str
    speaker: str
    day: int
    """The local date's ordinal."""
    text: str
    """A sentence a line."""
    terms: str
    """Each sentence's terms on a line, with a space before and after every term."""
    marks: str
    vectors: bytes | None

    @property
    def ref(self) -> str:
        if self.source == NOTE:
            return f"N{self.row_id}"
        return ids.message_id(self.session_id, self.number) if self.number else ids.session_id(self.session_id)

    @property
    def place(self) -> str:
        """As `ref`, and in a note with its part."""
        return f"{self.ref}.{self.number}" if self.source == NOTE and self.number else self.ref

    @property
    def turn(self) -> int:
        """Its place in a conversation, or 0."""
        return 0 if self.source == NOTE else self.number

    @property
    def sentences(self) -> list[str]:
        return self.text.split("\n")

    @property
    def date(self) -> date:
        return date.fromordinal(self.day)


def divide(text: str, most: int = PIECE_TOKENS) -> Iterator[list[str]]:
    run: list[str] = []
    size = 0
    for sentence in sentences(text):
        cost = tokens.estimate(sentence)
        if run and size + cost > most:
            yield run
            run, size = [], 0
        run.append(sentence)
        size += cost
    if run:
        yield run


def columns(run: Sequence[str], own: Container[str] | None, keys: Mapping[str, str]) -> tuple[str, str, str]:
    """A piece's text, terms and marks.

    In a message with pasted text, `own` holds the sentences that were typed. `keys` has further words by which a
    sentence is to be found.
    """
    language = words.language(" ".join(run))
    terms = "\n".join(f" {' '.join(_terms(sentence, keys.get(sentence, ''), language))} " for sentence in run)
    return "\n".join(run), terms, "".join(_mark(sentence, own) for sentence in run)


def columns_of_passage(run: Sequence[str], language: words.Language | None) -> tuple[str, str, str]:
    """As `columns`, for a document, whose sentences neither ask the companion nor date the user's life."""
    terms = "\n".join(f" {' '.join(words.search_terms(sentence, language))} " for sentence in run)
    return "\n".join(run), terms, TELLS * len(run)


def _terms(sentence: str, keys: str, language: words.Language | None) -> list[str]:
    own = words.search_terms(sentence, language)
    more = words.search_terms(" ".join(words.content_words(keys)), language) if keys else []
    return [*own, *(term for term in dict.fromkeys(more) if term not in own)]


def _mark(sentence: str, own: Container[str] | None) -> str:
    if is_question(sentence):
        return ASKS
    if own is not None and sentence not in own:
        return PASTED
    return TIMED if words.has_cue(sentence, "timed") else TELLS


def load(tx: Transaction, piece_ids: Sequence[int], *, with_vectors: bool) -> list[Piece]:
    """Leaves out what has changed in the store since it was indexed, so a stale index shows nothing stale."""
    rows = tx.sql(
        f"""SELECT p.*, {"(SELECT sentences FROM piece_vectors v WHERE v.id = p.id)" if with_vectors else "NULL"}
            FROM pieces p WHERE p.id IN (SELECT value FROM json_each(?))
            AND NOT EXISTS (SELECT 1 FROM index_queue q WHERE q.source = p.source AND q.row_id = p.row_id)""",
        [json.dumps(list(piece_ids))],
    )
    return [Piece(*row) for row in rows]


def count(tx: Transaction, space_id: int) -> int:
    """An upper bound that costs nothing: IDs are handed out in order."""
    first, last = schema.id_range(space_id)
    (highest,) = tx.sql("SELECT coalesce(max(id), ?1) FROM pieces WHERE id BETWEEN ?1 AND ?2", [first, last])[0]
    return int(highest - first)


def around(tx: Transaction, piece: Piece, reach: int) -> list[int]:
    if piece.source == NOTE:
        return []
    query = "SELECT id FROM pieces WHERE session_id = ? AND number BETWEEN max(1, ?) AND ? LIMIT 16"
    return [number for (number,) in tx.sql(query, [piece.session_id, piece.number - reach, piece.number + reach])]


def of_ref(tx: Transaction, space_id: int, ref: str) -> list[int]:
    session, number = ids.parse_session(ref) or (-(ids.number("N", ref) or 0), None)
    query = "SELECT id FROM pieces WHERE session_id = ? AND number = ? AND id BETWEEN ? AND ?"
    return [piece for (piece,) in tx.sql(query, [session, number or 0, *schema.id_range(space_id)])]


def of_note(tx: Transaction, row_id: int) -> list[int]:
    return [piece for (piece,) in tx.sql("SELECT id FROM pieces WHERE source = ? AND row_id = ?", [NOTE, row_id])]


def on_days(tx: Transaction, space_id: int, first: date, last: date, limit: int) -> list[int]:
    query = """SELECT id FROM pieces INDEXED BY pieces_by_day WHERE day BETWEEN ? AND ? AND id BETWEEN ? AND ?
        ORDER BY day DESC LIMIT ?"""
    return [
        piece for (piece,) in tx.sql(query, [first.toordinal(), last.toordinal(), *schema.id_range(space_id), limit])
    ]


def speakers(tx: Transaction, space_id: int) -> list[str]:
    return [name for (name,) in tx.sql("SELECT name FROM speakers WHERE space_id = ?", [space_id])]

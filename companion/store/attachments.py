"""Finding the stored copies of the files that a message names."""

from companion.store.database import Transaction
from companion.text import attached
from companion.values import Attachment


def of_message(tx: Transaction, space_id: int, text: str, epoch: float) -> list[tuple[str, int | None]]:
    """Each file's name, and its note's row unless that was removed."""
    return [(name, _find(tx, space_id, name, ref, epoch)) for name, ref in attached.named_in(text)]


def rows_of_message(tx: Transaction, space_id: int, text: str, epoch: float) -> list[int]:
    return [number for _, number in of_message(tx, space_id, text, epoch) if number is not None]


def values(tx: Transaction, session_id: int, text: str, epoch: float) -> tuple[Attachment, ...]:
    if not attached.named_in(text):
        return ()
    space_id = tx.number("SELECT space_id FROM sessions WHERE id = ?", session_id) or 0
    return tuple(
        Attachment(f"N{number}", name, _thumbnail(tx, number)) if number else Attachment("", name)
        for name, number in of_message(tx, space_id, text, epoch)
    )


def _thumbnail(tx: Transaction, number: int) -> str:
    return "".join(each for (each,) in tx.sql("SELECT thumbnail FROM pictures WHERE note_id = ?", [number]))


def _find(tx: Transaction, space_id: int, name: str, ref: str, epoch: float) -> int | None:
    """A merge may have changed the file's ID. It is then the one of that name from nearest the message's time."""
    query = """SELECT id FROM notes WHERE space_id = ? AND name = ? AND path = ''
        ORDER BY 'N' || id != ?, abs(epoch - ?) LIMIT 1"""
    return tx.number(query, space_id, name, ref, epoch)

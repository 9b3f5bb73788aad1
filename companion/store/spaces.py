"""Spaces: separate threads, each with its own memory."""

import re
from datetime import datetime

from sqlmodel import col, select

from companion.errors import InvalidInput, NotFound
from companion.store import restrictions
from companion.store.database import Database, Transaction
from companion.store.tables import SpaceRow, dated
from companion.values import DEFAULT_SPACE, Space

DEFAULT = DEFAULT_SPACE
_NAME = re.compile(r"\w(?:[\w -]{0,38}\w)?")


def every(tx: Transaction) -> list[SpaceRow]:
    return list(tx.exec(select(SpaceRow).order_by(col(SpaceRow.id))))


def find(tx: Transaction, name: str) -> SpaceRow | None:
    return next((space for space in every(tx) if space.name.casefold() == name.strip().casefold()), None)


def named(tx: Transaction, name: str) -> SpaceRow:
    if space := find(tx, name):
        return space
    known = ", ".join(space.name for space in every(tx))
    raise NotFound(f"There is no space called {name!r}. There are: {known}. Add one with `companion spaces add`.")


def readable(tx: Transaction, space_id: int) -> tuple[int, ...]:
    """The space itself, and then those that it may read. What they may read is not passed on."""
    query = "SELECT o.id FROM spaces s, json_each(s.reads) r JOIN spaces o ON o.name = r.value WHERE s.id = ?"
    return space_id, *sorted(number for (number,) in tx.sql(query, [space_id]))


def readers(tx: Transaction, space_id: int) -> tuple[int, ...]:
    """The space itself, and then those that may read it."""
    query = "SELECT s.id FROM spaces s, json_each(s.reads) r JOIN spaces o ON o.name = r.value WHERE o.id = ?"
    return space_id, *(number for (number,) in tx.sql(query, [space_id]))


def allow(tx: Transaction, reader: SpaceRow, source: SpaceRow, allowed: bool) -> None:
    if reader.id == source.id:
        raise InvalidInput("A space always reads itself. Name another one.")
    reader.reads = sorted({*reader.reads, source.name} - (set() if allowed else {source.name}))
    tx.changed.add(restrictions.CHANGED)


def value(row: SpaceRow) -> Space:
    return Space(row.name, row.schema_name, row.persona, row.model, tuple(row.reads))


def is_name(name: str) -> bool:
    return bool(_NAME.fullmatch(name))


def add(tx: Transaction, name: str, now: datetime) -> SpaceRow:
    if not is_name(name):
        raise InvalidInput(f"{name!r} can't name a space. Use up to 40 letters, digits, spaces and hyphens.")
    if find(tx, name):
        raise InvalidInput(f"There is already a space called {name!r}. Choose another name.")
    space = SpaceRow(name=name, **dated(now))
    tx.add(space)
    tx.flush()
    return space


def ensure_default(db: Database, now: datetime) -> None:
    with db.read() as tx:
        if every(tx):
            return
    with db.write() as tx:
        if not every(tx):
            add(tx, DEFAULT, now)

"""Personas: a few named parts and a list of tools. The user's version of a shipped one stands in its place."""

from collections.abc import Collection, Mapping
from datetime import datetime
from string import Template

from sqlmodel import select

from companion import resources
from companion.errors import InvalidInput, NotFound
from companion.store import sessions, spaces
from companion.store.database import Transaction
from companion.store.tables import PersonaRow, SpaceRow, dated
from companion.text import tokens
from companion.text.quoting import one_line, storable
from companion.values import PERSONA_PARTS, TOOL_NAMES, Persona

DEFAULT = "companion"
LONGEST_PART = 4000
# Of the window. Memory needs the rest.
_SHARE = 0.2


def every(tx: Transaction) -> list[Persona]:
    found = {}
    for name in sorted(resources.names("personas"), key=lambda name: name != DEFAULT):
        table = resources.table(f"personas/{name}")
        found[name] = Persona(name, table["parts"], tuple(table.get("tools", TOOL_NAMES)), shipped=True, edited=False)
    for row in tx.exec(select(PersonaRow)):
        found[row.name] = Persona(row.name, row.parts, tuple(row.tools), shipped=row.name in found, edited=True)
    return list(found.values())


def find(tx: Transaction, name: str) -> Persona | None:
    return next((each for each in every(tx) if each.name.casefold() == name.strip().casefold()), None)


def named(tx: Transaction, name: str) -> Persona:
    if persona := find(tx, name):
        return persona
    raise NotFound(f"There is no persona called {name[:60]!r}. There are: {', '.join(p.name for p in every(tx))}.")


def of_space(tx: Transaction, space_id: int) -> Persona:
    return find(tx, tx.get_one(SpaceRow, space_id).persona) or named(tx, DEFAULT)


def wording(parts: Mapping[str, str], name: str, window: int) -> str:
    """If it would take more than its share of the window, the longest parts are cut."""
    said = {key: one_line(Template(parts.get(key, "")).safe_substitute(name=name)) for key in PERSONA_PARTS}
    room = int(window * _SHARE)
    for done, key in enumerate(sorted(said, key=lambda key: len(said[key]))):
        said[key] = tokens.shorten(said[key], room // (len(said) - done))
        room -= tokens.estimate(said[key])
    return " ".join(filter(None, said.values()))


def checked(parts: Mapping[str, str]) -> dict[str, str]:
    for key, text in parts.items():
        if key not in PERSONA_PARTS:
            raise InvalidInput(f"A persona has no part {key[:60]!r}. It has: {', '.join(PERSONA_PARTS)}.")
        if len(text) > LONGEST_PART:
            raise InvalidInput(f"A persona's part has at most {LONGEST_PART:,} characters. Shorten its {key}.")
    return {key: storable(text).strip() for key, text in parts.items()}


def add(tx: Transaction, name: str, parts: Mapping[str, str], tools: Collection[str], now: datetime) -> Persona:
    if not spaces.is_name(name):
        raise InvalidInput(f"{name[:60]!r} can't name a persona. Use up to 40 letters, digits, spaces and hyphens.")
    if find(tx, name):
        raise InvalidInput(f"There is already a persona called {name!r}. Choose another name.")
    return save(tx, name, parts, tools, now)


def save(tx: Transaction, name: str, parts: Mapping[str, str], tools: Collection[str], now: datetime) -> Persona:
    if unknown := set(tools).difference(TOOL_NAMES):
        raise InvalidInput(f"There is no tool {min(unknown)[:60]!r}. There are: {', '.join(TOOL_NAMES)}.")
    row = tx.exec(select(PersonaRow).filter_by(name=name)).first() or PersonaRow(name=name, **dated(now))
    row.parts, row.tools = checked(parts), [tool for tool in TOOL_NAMES if tool in tools]
    tx.add(row)
    _refresh_users(tx, name)
    return named(tx, name)


def remove(tx: Transaction, persona: Persona) -> None:
    """A shipped one goes back to how it was shipped."""
    users = [space.name for space in spaces.every(tx) if space.persona == persona.name]
    if users and not persona.shipped:
        raise InvalidInput(f"The space {users[0]!r} uses {persona.name}. Give it another persona first.")
    tx.sql("DELETE FROM personas WHERE name = ?", [persona.name])
    _refresh_users(tx, persona.name)


def _refresh_users(tx: Transaction, name: str) -> None:
    for space in spaces.every(tx):
        if space.persona == name:
            sessions.refresh_prompts(tx, space.id)

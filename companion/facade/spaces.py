import os
from pathlib import Path

from companion.chat import personas
from companion.documents import files
from companion.memory import schemas
from companion.runtime import Runtime
from companion.store import sessions, spaces
from companion.store.database import Transaction
from companion.store.tables import SpaceRow
from companion.values import Space


class Spaces:
    def __init__(self, rt: Runtime) -> None:
        self._rt = rt

    def get(self, name: str) -> Space:
        return spaces.value(self._rt.space(name))

    def add(self, name: str, *, schema: str = "companion", persona: str = personas.DEFAULT, model: str = "") -> Space:
        """A new space shares nothing with the others. `schema` is a name, or the path of a TOML file."""
        self._check(model)
        with self._rt.db.write() as tx:
            _change(tx, row := spaces.add(tx, name, self._rt.clock()), schema, persona, model)
        return self._changed(row)

    def update(
        self, name: str, *, schema: str | None = None, persona: str | None = None, model: str | None = None
    ) -> Space:
        """From the next message on. An empty `model` means the one in the settings. Written artifacts stay."""
        self._check(model)
        with self._rt.db.write() as tx:
            _change(tx, row := spaces.named(tx, name), schema, persona, model)
        return self._changed(row)

    def allow(self, reader: str, source: str, allowed: bool = True) -> Space:
        """Let one space read another, or stop it. It holds one way, and isn't passed on."""
        with self._rt.db.write() as tx:
            spaces.allow(tx, row := spaces.named(tx, reader), spaces.named(tx, source), allowed)
            sessions.refresh_prompts(tx, row.id)
        return self._changed(row)

    def schemas(self) -> tuple[str, ...]:
        return schemas.shipped()

    def list(self) -> list[Space]:
        with self._rt.db.read() as tx:
            return [spaces.value(space) for space in spaces.every(tx)]

    def _check(self, model: str | None) -> None:
        if model:
            self._rt.server.model(model).require_chat()

    def _changed(self, row: SpaceRow) -> Space:
        return spaces.value(row)


def _change(tx: Transaction, row: SpaceRow, schema: str | None, persona: str | None, model: str | None) -> None:
    if schema is not None:
        is_file = schema not in schemas.shipped() and bool(Path(schema).suffix or Path(schema).parent.name)
        row.definition = files.text_of(Path(os.path.expanduser(schema))) if is_file else ""
        row.schema_name = (schemas.parse(row.definition) if is_file else schemas.load(schema)).name
    if persona is not None:
        row.persona = personas.named(tx, persona).name
    if model is not None:
        row.model = model

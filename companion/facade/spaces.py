from companion.memory import schemas
from companion.runtime import Runtime
from companion.store import spaces
from companion.values import Space


class Spaces:
    def __init__(self, rt: Runtime) -> None:
        self._rt = rt

    def list(self) -> list[Space]:
        with self._rt.db.read() as tx:
            return [Space(space.name, space.schema_name) for space in spaces.every(tx)]

    def add(self, name: str, *, schema: str = "companion") -> Space:
        """A new space shares nothing with the others."""
        with self._rt.db.write() as tx:
            space = spaces.add(tx, name, schemas.load(schema).name, self._rt.clock())
        return Space(space.name, space.schema_name)

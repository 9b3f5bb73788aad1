from companion.memory import catalogue
from companion.runtime import Runtime
from companion.store.spaces import DEFAULT
from companion.values import Catalogue


class Memory:
    def __init__(self, rt: Runtime) -> None:
        self._rt = rt

    def catalogue(self, *, space: str = DEFAULT) -> Catalogue:
        """The map of the past that a session starting now would have in its system message."""
        budget = self._rt.gate.budget(self._rt.settings.current().model)
        with self._rt.db.read() as tx:
            return catalogue.build(tx, self._rt.space(space).id, budget.catalogue)

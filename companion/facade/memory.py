from companion.cancel import Cancel
from companion.case import lookup, missing, trace
from companion.case.access import Situation
from companion.index import upkeep
from companion.llm.budget import Budget
from companion.memory import catalogue
from companion.runtime import Runtime
from companion.store.spaces import DEFAULT
from companion.values import Catalogue, Found, Loss, Recall, Trace


class Memory:
    def __init__(self, rt: Runtime) -> None:
        self._rt = rt

    def catalogue(self, *, space: str = DEFAULT) -> Catalogue:
        """The map of the past that a session starting now would have in its system message."""
        budget = self._budget().catalogue
        with self._rt.db.read() as tx:
            return catalogue.build(tx, self._rt.space(space).id, budget)

    def recall(self, text: str, *, space: str = DEFAULT) -> Recall:
        """The case that `text` would get at the start of a new session."""
        return lookup.recall(self._rt, text, self._afresh(space))

    def search(self, text: str, *, space: str = DEFAULT, limit: int = 20) -> list[Found]:
        return lookup.search(self._rt, text, self._afresh(space), limit)

    def why(self, message: str) -> Trace:
        """How a reply's case came about. The ID of the user's message stands for its reply."""
        with self._rt.db.read() as tx:
            return trace.load(tx, trace.reply_of(tx, message))

    def why_not(self, message: str, wanted: str) -> Loss:
        """The stage at which a reply lost something, given by its words or its message's ID."""
        upkeep.index_keywords(self._rt)
        with self._rt.db.read() as tx:
            return missing.explain(tx, trace.reply_of(tx, message), wanted)

    def reindex(self, report: upkeep.Report = lambda _: None, cancel: Cancel | None = None) -> int:
        """Build the indexes again, or finish an interrupted build. Returns how many pieces they hold."""
        return upkeep.reindex(self._rt, report, cancel or Cancel())

    def _afresh(self, space: str) -> Situation:
        return Situation(self._rt.space(space).id, self._budget().case)

    def _budget(self) -> Budget:
        return self._rt.gate.budget(self._rt.settings.current().model)

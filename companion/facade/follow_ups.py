from companion.agenda import follow_ups
from companion.runtime import Runtime
from companion.store import records, sessions
from companion.store.memory_tables import FollowUpRow
from companion.store.spaces import DEFAULT
from companion.values import FollowUp


class FollowUps:
    def __init__(self, rt: Runtime) -> None:
        self._rt = rt

    def close(self, ref: str, *, answered: bool = False, space: str | None = None) -> FollowUp:
        """As dismissed, or as answered."""
        with self._rt.db.write() as tx:
            row = records.by_id(tx, FollowUpRow, ref, self._rt.scope(space))
            follow_ups.move(row, "answered" if answered else "dismissed", self._rt.clock())
            sessions.refresh_prompts(tx, row.space_id)
            return follow_ups.value(tx, row)

    def take_due(self) -> list[FollowUp]:
        """Dated follow-ups of every space whose time has come. Each is given out once, for the caller to show."""
        with self._rt.db.write() as tx:
            return follow_ups.take_due(tx, self._rt.clock())

    def list(self, *, space: str = DEFAULT, closed_too: bool = False) -> list[FollowUp]:
        with self._rt.db.read() as tx:
            return follow_ups.listed(tx, self._rt.space(space).id, closed_too=closed_too)

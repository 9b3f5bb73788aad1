from collections.abc import Callable

from companion.memory import core
from companion.runtime import Runtime
from companion.store import messages, records, sessions
from companion.store.database import Transaction
from companion.store.memory_tables import MomentRow
from companion.store.spaces import DEFAULT
from companion.store.tables import MessageRow
from companion.values import CoreMemory, Share


class Core:
    def __init__(self, rt: Runtime) -> None:
        self._rt = rt

    def list(self, *, space: str = DEFAULT) -> list[CoreMemory]:
        hours = self._rt.settings.current().core_cooling_hours
        with self._rt.db.read() as tx:
            return [core.value(*moment, hours) for moment in core.listed(tx, self._rt.space(space).id)]

    def share(self, *, space: str = DEFAULT) -> Share:
        """How much of their part of the prompt the confirmed ones take."""
        size = self._rt.budget(self._rt.space(space).id).core
        with self._rt.db.read() as tx:
            return Share(core.size(core.listed(tx, self._rt.space(space).id, "confirmed")), size)

    def mark(self, message: str, text: str | None = None, *, space: str | None = None) -> CoreMemory:
        """`text` is a part of the message. The moment then cools, and the participant may nominate it."""
        with self._rt.db.write() as tx:
            row = messages.by_id(tx, message, self._rt.scope(space))
            moment = core.mark(tx, row, text, core.BY_USER, self._rt.clock())
        return self._changed(moment, row)

    def confirm(self, ref: str, *, space: str | None = None) -> CoreMemory:
        with self._rt.db.read() as tx:
            space_id = records.by_id(tx, MomentRow, ref, self._rt.scope(space)).space_id
        share = self._rt.budget(space_id).core
        return self._move(ref, space, lambda tx, row: core.confirm(tx, row, share))

    def decline(self, ref: str, *, space: str | None = None) -> CoreMemory:
        return self._move(ref, space, lambda _, row: core.decline(row))

    def retire(self, ref: str, *, space: str | None = None) -> CoreMemory:
        return self._move(ref, space, lambda _, row: core.retire(row))

    def _move(self, ref: str, space: str | None, step: Callable[[Transaction, MomentRow], None]) -> CoreMemory:
        with self._rt.db.write() as tx:
            step(tx, row := records.by_id(tx, MomentRow, ref, self._rt.scope(space)))
            if row.state != "declined":
                sessions.refresh_prompts(tx, row.space_id)
            message = tx.get_one(MessageRow, row.message_id)
        return self._changed(row, message)

    def _changed(self, row: MomentRow, message: MessageRow) -> CoreMemory:
        return core.value(row, message, self._rt.settings.current().core_cooling_hours)

"""Moving, snoozing, finishing, cancelling or rewording a reminder. Undo puts back how it stood."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from companion.actions import reminders_meant
from companion.actions.action import Asking, Outcome, Refused
from companion.actions.set_reminder import receipt
from companion.actions.timing import Timed, ask_when
from companion.agenda import by_hand, queries, reminders, wording
from companion.agenda.times import resolving
from companion.agenda.times.doubts import UnclearTime
from companion.store.memory_tables import FollowUpRow

_MOST_CHOICES = 6
_USUAL_SNOOZE = "10 minutes"


class ChangeReminder(Timed):
    name = "change_reminder"
    id: str = Field(description="Such as F3, from show_agenda, or else words of its task")
    change: Literal["move", "snooze", "finish", "cancel"] = Field("move", description="finish also skips one time")
    task: str = Field("", description="New words for it")

    def run(self, asking: Asking) -> Outcome:
        with asking.rt.db.read() as tx:
            pending = queries.open_to_models(tx, asking.space_id)
        if not (meant := reminders_meant.named(self.id, pending)):
            raise Refused(asking.say("none_such"))
        if len(meant) > 1:
            return ask_which(asking, meant)
        asking.require_own(meant[0].text, self.when, self.id)
        now = asking.rt.clock()
        with asking.rt.db.write() as tx:
            row = tx.get_one(FollowUpRow, meant[0].id)
            try:
                with reminders.changed_by(row, asking.message):
                    wording_when_open = self._change(asking, row)
            except UnclearTime as unclear:
                return ask_when(asking, row, unclear, self)
            row.unclear_time, row.changed_epoch = "", now.timestamp()
        return receipt(asking, [row], wording_when_open)

    def _change(self, asking: Asking, row: FollowUpRow) -> str:
        now = asking.rt.clock()
        if self.change == "cancel":
            reminders.cancel(row, now)
        elif self.change == "finish":
            reminders.finish(row, now)
        elif self.change == "snooze":
            until = self.schedules(asking)[0].starts if self.at else self.english or self.when or _USUAL_SNOOZE
            reminders.snooze(row, by_hand.snoozed_until(row, until, now), now)
        else:
            had_a_time = bool(row.due)
            if self.at or self.when or not self.task:
                reminders.reschedule(
                    row, self._completed(asking, row).schedules(asking, reminders.current(row, now))[0], now
                )
            row.text = reminders.checked(self.task or row.text)
            return "moved" if had_a_time else "set"
        return "snoozed" if self.change == "snooze" else "finished_one"

    def _completed(self, asking: Asking, row: FollowUpRow) -> "ChangeReminder":
        """ "In the evening" answers the question about "tomorrow at 7"."""
        if self.at or not row.unclear_time:
            return self
        known, _, english = row.unclear_time.rpartition("\n")
        whole = resolving.completed(known, self.when, asking.rt.clock(), language=asking.say.code, english=english)
        return self.model_copy(update={"when": whole, "english": ""}) if whole else self


def ask_which(asking: Asking, rows: Sequence[FollowUpRow]) -> Outcome:
    rows = rows[:_MOST_CHOICES]
    return Outcome("asks", wording.choices(asking.say, rows), sources=tuple(row.ref for row in rows))

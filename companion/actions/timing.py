"""The time of a reminder: from a model's own reckoning, from the user's words, or from both if they agree."""

from contextlib import suppress
from datetime import datetime, timedelta

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from companion.actions.action import Action, Asking, Outcome, Refused
from companion.agenda import by_hand, wording
from companion.agenda.schedule import Schedule
from companion.agenda.times import resolving
from companion.agenda.times.doubts import UnclearTime
from companion.errors import InvalidInput
from companion.store.memory_tables import FollowUpRow

# "In 20 minutes" is counted from a moment later than the model was told.
_AGREES = timedelta(minutes=5)


class Timed(Action):
    at: str = Field("", description="Local time, such as 2031-05-17T14:30. Work it out if they name any")
    when: str = Field("", description="The user's own words for the time")
    repeats: str = Field("", description="RFC 5545 rule, if it repeats")
    english: SkipJsonSchema[str] = ""
    """`when` in English, from a model that is guided."""

    def schedules(self, asking: Asking, old: Schedule | None = None) -> list[Schedule]:
        """Raises `UnclearTime` with what to ask."""
        if not self.at:
            return self._from_words(asking, old)
        reckoned, now = self._reckoned(asking, old), asking.rt.clock()
        read: list[Schedule] = []
        with suppress(UnclearTime):  # Where the library can't read the words, the model's reading stands.
            read = self._from_words(asking, old) if self.when else []
        ours, theirs = reckoned.after(now), [moment for each in read if (moment := each.after(now))]
        if ours and theirs and all(abs(each - ours) > _AGREES for each in theirs):
            raise UnclearTime(
                "which_half",
                early=asking.say.moment(min(ours, theirs[0])),
                late=asking.say.moment(max(ours, theirs[0])),
            )
        return [reckoned]

    def _from_words(self, asking: Asking, old: Schedule | None) -> list[Schedule]:
        """Where the library can't read the words, a strong model's English for them stands. Else they are asked."""
        try:
            return _read(self.when, self.english, asking, old)
        except UnclearTime as unclear:
            is_unread = unclear.doubt == "not_understood" and self.english not in ("", self.when)
            if not is_unread or asking.is_small_model:
                raise
            with suppress(UnclearTime):
                return _read(self.english, "", asking, old)
            raise

    def _reckoned(self, asking: Asking, old: Schedule | None) -> Schedule:
        try:
            if len(self.at) <= len("2031-05-17"):
                raise ValueError
            at = datetime.fromisoformat(self.at.removesuffix("Z"))  # Models mark a local time with Z.
        except ValueError:
            raise Refused(asking.say("bad_time", words=wording.as_text(self.at[:40]))) from None
        try:
            found = by_hand.schedule(at, self.repeats or None, asking.rt.clock(), old)
        except InvalidInput as error:
            raise Refused(
                asking.say(error.doubt, **error.details) if isinstance(error, UnclearTime) else str(error)
            ) from None
        assert found
        return found


def _read(words: str, english: str, asking: Asking, old: Schedule | None) -> list[Schedule]:
    now, language = asking.rt.clock(), asking.say.code
    if old:
        return [resolving.moved(words, now, old, language=language, english=english)]
    return resolving.resolve(words, now, language=language, english=english)


def ask_when(asking: Asking, row: FollowUpRow, unclear: UnclearTime, timed: Timed) -> Outcome:
    """Call inside the row's transaction. Words that were partly understood are kept for the answer to complete."""
    row.unclear_time = f"{timed.when}\n{timed.english}" if unclear.doubt in ("which_half", "what_time") else ""
    standing = wording.receipt(asking.say, "unchanged" if row.due else "noted", row)
    details = {key: wording.as_text(value) for key, value in unclear.details.items()}
    return Outcome("asks", f"{standing} {asking.say(unclear.doubt, **details)}", sources=(row.ref,))

"""One message about reminders: what it does, and the question that is asked back where something is unclear."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

from companion import ids
from companion.agenda import by_hand, follow_ups, plans, queries, reminders
from companion.agenda.times import days, resolving
from companion.agenda.times.resolving import UnclearTime
from companion.agenda.times.spelling import spelt
from companion.chat.requests.answer import Answer
from companion.chat.requests.reminders import finding, intent, wording
from companion.chat.requests.reminders.finding import Said
from companion.chat.requests.reminders.intent import Intent
from companion.jobs.questions import Ask
from companion.runtime import Runtime
from companion.store import state
from companion.store.memory_tables import FollowUpRow
from companion.store.tables import MessageRow
from companion.text import pasted, words
from companion.text.phrasebook import Phrasebook
from companion.text.sentences import is_question, sentences

_MOST_CHOICES = 6
_USUAL_SNOOZE = "10 minutes"


@dataclass(frozen=True)
class Question:
    """It is kept without any of the user's words, so that a forget has nothing to find here."""

    request_id: int
    intent: str
    reminder_ids: list[int]
    """Several if the question is which one is meant. Otherwise the question is when."""
    time_places: list[int]
    """In the request, the words of its time that were understood."""


@dataclass(frozen=True)
class Dialogue:
    rt: Runtime
    space_id: int
    message: MessageRow
    hot: Sequence[MessageRow]
    pending: Sequence[FollowUpRow]
    ask: Ask
    say: Phrasebook

    @property
    def text(self) -> str:
        return pasted.own_words(self.message.text)

    @property
    def just_spoken_of(self) -> list[FollowUpRow]:
        """The reminders of the last reply, or those that have just rung."""
        refs = self.hot[-1].sources if self.hot else []
        spoken_of = [row for row in self.pending if row.ref in refs]
        return spoken_of or reminders.rang_lately(self.pending, self.rt.clock())

    def carry_out(self, wanted: Intent) -> Answer | None:
        if wanted is Intent.TALK:
            return None
        if wanted is Intent.SET:
            return self._set()
        if wanted is Intent.LIST:
            return self._list()
        meant = self._meant(wanted)
        if len(meant) > 1 and not (wanted is Intent.CANCEL and words.has_cue(self.text, "all_of_them")):
            return self._ask_which(wanted, meant[:_MOST_CHOICES])
        if meant:
            return self._change(wanted, meant)
        return Answer(self.say("none_such"), is_stored_as_a_reply=True) if self._names_reminders else None

    def answer_to_question(self) -> Answer | None:
        """None if none was asked, or this message doesn't answer it."""
        with self.rt.db.read() as tx:
            stored = state.get(tx, self._key)
            question = Question(**json.loads(stored)) if stored else None
            request = tx.get(MessageRow, question.request_id) if question else None
        if not (question and request and self.hot and self.hot[-1].parent_id == request.id):
            return None
        by_id = {row.id: row for row in self.pending}
        offered = [by_id[number] for number in question.reminder_ids if number in by_id]
        if len(question.reminder_ids) > 1:
            chosen = self._chosen(offered)
            return self._change(Intent(question.intent), chosen, request) if chosen else None
        said = Said.of(self.text)
        places = {place for run in said.time_runs(range(len(said.tokens))) for place in run}
        if not offered or plans.subject(self.text) - plans.subject(offered[0].text):
            return None
        known = Said.of(pasted.own_words(request.text)).at(question.time_places)
        if not (completed := resolving.completed(known, said.at(places) or self.text, self.rt.clock())):
            return None
        return self._move(offered[0], completed, sorted(places), is_snooze=False)

    def retell(self, rows: Sequence[FollowUpRow]) -> Answer:
        """For a message that is answered again. What it did stays done, once."""
        return self._answer("\n\n".join(wording.receipt(self.say, _how_it_stands(row), row) for row in rows), rows)

    def _set(self) -> Answer | None:
        now, said = self.rt.clock(), Said.of(self.text)
        found = finding.request(said, " ".join(row.text for row in self.hot[-4:]), self.ask, now)
        if words.has_cue(found.task, "a_reminder") and not words.has_cue(self.text, "remind"):
            return None  # It speaks of reminders, as in "write a reminder for tomorrow's meeting".
        if not found.task and len(last := self.just_spoken_of) == 1:
            return self._change(Intent.MOVE, last)
        if not found.task:
            return Answer(self.say("no_task"), is_stored_as_a_reply=True)
        task = found.task[: reminders.LONGEST_TASK]
        try:
            schedules = resolving.resolve(said.at(found.time_places), now)
        except UnclearTime as unclear:
            with self.rt.db.write() as tx:
                row = reminders.add(tx, self.space_id, task, None, now, self.message)
            return self._ask_when(row, unclear, sorted(found.time_places))
        with self.rt.db.write() as tx:
            rows = [reminders.add(tx, self.space_id, task, each, now, self.message) for each in schedules]
        others = [each for each in sentences(self.text) if not plans.subject(each) & plans.subject(task)]
        asks_more = any(is_question(each) and len(plans.subject(each)) > 1 for each in others)
        return replace(self.retell(rows), leaves_a_question=asks_more)

    def _list(self) -> Answer:
        now = self.rt.clock()
        with self.rt.db.read() as tx:
            mentioned = plans.coming(tx, self.space_id, now)
        rows = intent.named(self.text, self.pending) or self.pending
        period = days.period(spelt(self.text), now.date())
        answer = self._answer(wording.agenda(self.say, rows, mentioned, period, now), rows)
        return replace(answer, shown=(*answer.shown, *(each.source for each in mentioned)))

    def _meant(self, wanted: Intent) -> list[FollowUpRow]:
        now, last = self.rt.clock(), self.just_spoken_of
        if named := intent.named(self.text, self.pending):
            narrowed = intent.on_the_day(self.text, named, now) if wanted is not Intent.MOVE else []
            rung = reminders.rang_lately(named, now)
            return narrowed or rung or named
        if plans.subject(self.text) and (by_meaning := intent.by_meaning(self.text, [*last, *self.pending], self.ask)):
            return list({row.id: row for row in by_meaning}.values())
        if wanted is not Intent.MOVE and (on_the_day := intent.on_the_day(self.text, self.pending, now)):
            return on_the_day
        if len(plans.subject(self.text)) > (0 if self._names_reminders else 2):
            return []
        return last or (list(self.pending) if self._names_reminders else [])

    def _chosen(self, offered: Sequence[FollowUpRow]) -> list[FollowUpRow]:
        if words.has_cue(self.text, "all_of_them"):
            return list(offered)
        if number := re.fullmatch(
            r"(?:the |die |number )?(\d|second|last)(?:st|nd|rd|th)?(?: 1)?\W*", spelt(self.text)
        ):
            place = {"second": 2, "last": len(offered)}.get(number[1]) or int(number[1])
            return list(offered[place - 1 : place])
        chosen = intent.named(self.text, offered) or intent.on_the_day(self.text, offered, self.rt.clock())
        if not chosen and len(plans.subject(self.text)) == 1:
            chosen = intent.by_meaning(self.text, offered, self.ask)
        return chosen if len(chosen) == 1 else []

    def _change(self, wanted: Intent, rows: Sequence[FollowUpRow], request: MessageRow | None = None) -> Answer | None:
        """`request` is the message that asked for it, if this one only says which reminder was meant."""
        now, text = self.rt.clock(), pasted.own_words((request or self.message).text)
        if wanted is Intent.MOVE:
            said, is_snooze = Said.of(text), words.has_cue(text, "snoozes")
            places = finding.new_time(said, rows[0].text, self.ask, now)
            when = said.at(places) or (_USUAL_SNOOZE if is_snooze else "")
            if not (when or request or self._names_reminders) and plans.subject(text) - plans.subject(rows[0].text):
                return None  # A remark, such as "the gas bill was huge this month".
            moves = [self._move(row, when, [] if request else sorted(places), is_snooze=is_snooze) for row in rows]
            return self._answer("\n\n".join(each.text for each in moves), rows)
        changed = []
        with self.rt.db.write() as tx:
            for row in (tx.get_one(FollowUpRow, each.id) for each in rows):
                only_once = row.repeats and (words.has_cue(text, "skips") or _names_one_day(text))
                with reminders.changed_by(row, self.message):
                    if wanted is Intent.FINISH or only_once:
                        reminders.finish(row, now)
                    else:
                        reminders.cancel(row, now)
                changed.append(row)
        receipts = (wording.receipt(self.say, _how_it_stands(row, still_open="finished_one"), row) for row in changed)
        return self._answer("\n\n".join(receipts), changed)

    def _move(self, row: FollowUpRow, when: str, places: list[int], *, is_snooze: bool) -> Answer:
        now = self.rt.clock()
        try:
            with self.rt.db.write() as tx, reminders.changed_by(row := tx.get_one(FollowUpRow, row.id), self.message):
                old = reminders.current(row, now)
                if is_snooze:
                    reminders.snooze(row, by_hand.snoozed_until(row, when, now), now)
                else:
                    schedule = resolving.moved(when, now, old) if old else resolving.resolve(when, now)[0]
                    reminders.reschedule(row, schedule, now)
        except UnclearTime as unclear:
            return self._ask_when(next(each for each in self.pending if each.id == row.id), unclear, places)
        return self._answer(
            wording.receipt(self.say, "snoozed" if is_snooze else "moved" if old else "set", row), [row]
        )

    def _ask_when(self, row: FollowUpRow, unclear: UnclearTime, places: list[int]) -> Answer:
        is_partly_known = unclear.doubt in ("which_half", "what_time")
        self._keep(Question(self.message.id, Intent.MOVE, [row.id], places if is_partly_known else []))
        standing = wording.receipt(self.say, "unchanged" if row.due else "noted", row)
        details = {key: wording.as_text(value) for key, value in unclear.details.items()}
        return self._answer(f"{standing} {self.say(unclear.doubt, **details)}", [row])

    def _ask_which(self, wanted: Intent, rows: Sequence[FollowUpRow]) -> Answer:
        self._keep(Question(self.message.id, wanted, [row.id for row in rows], []))
        return self._answer(wording.choices(self.say, rows), rows)

    def _keep(self, question: Question) -> None:
        with self.rt.db.write() as tx:
            state.put(tx, self._key, json.dumps(asdict(question)))

    def _answer(self, text: str, rows: Sequence[FollowUpRow]) -> Answer:
        with self.rt.db.read() as tx:
            sources = tuple(filter(ids.parse_session, (follow_ups.value(tx, row).source for row in rows)))
        return Answer(text, is_stored_as_a_reply=True, about=tuple(row.ref for row in rows), shown=sources)

    @property
    def _names_reminders(self) -> bool:
        return words.has_cue(self.text, "names_reminders")

    @property
    def _key(self) -> str:
        return f"reminder asked {self.space_id}"


def _how_it_stands(row: FollowUpRow, still_open: str = "set") -> str:
    if row.state in queries.PENDING:
        return still_open if row.due else "noted"
    return "cancelled" if row.state == "dismissed" else "finished"


def _names_one_day(text: str) -> bool:
    return re.search(r"\b(today|tomorrow|this (week|time))\b", spelt(text)) is not None

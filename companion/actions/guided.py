"""The driver for a model that can't call tools. Once `choosing.py` has the action, a question copies its words."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from companion import resources
from companion.actions import change_reminder, copying, finding, reminders_meant, resemblance
from companion.actions.action import Asking, Outcome, Refused
from companion.actions.calculate import Calculate
from companion.actions.change_reminder import ChangeReminder
from companion.actions.choosing import (
    AGENDA,
    AVOID,
    CALCULATE,
    CHANGE,
    CHAT,
    ERASE,
    READ_TOKENS,
    REMEMBER,
    REMIND,
    SURELY,
    quoted,
)
from companion.actions.forget import Forget
from companion.actions.hold_back import HoldBack
from companion.actions.remember import Remember
from companion.actions.set_reminder import SetReminder
from companion.actions.show_agenda import ShowAgenda
from companion.agenda.times import resolving
from companion.errors import BadReply
from companion.jobs.questions import Ask
from companion.llm.replies import structured
from companion.llm.requests import Json
from companion.store.memory_tables import FollowUpRow
from companion.text import pasted, provenance, tokens, words
from companion.text.quoting import one_line
from companion.text.sentences import sentences

_MOST_EARLIER = 6
_WORDS = structured.string(200)
_LONGEST_SENTENCE = 500
_NONE, _SEVERAL = "none of these", "unclear which"


def carry_out(choice: str, asking: Asking, ask: Ask) -> Outcome | None:
    """None if, on this second look, nothing was asked for."""
    try:
        # A small model takes "that's done" for talk, and "move it" for a new reminder, until it is shown the old one.
        may_change = choice in (CHAT, REMIND, ERASE) and not words.has_cue(asking.typed, "remind")
        if may_change and (named := reminders_meant.named(asking.typed, reminders_meant.near(asking))):
            with suppress(BadReply):
                if changed := _change(asking, ask, named):
                    return changed
        return _COPIERS[choice](asking, ask) if choice in _COPIERS else None
    except BadReply:
        return Outcome("asks", asking.say("not_followed"))
    except Refused as refusal:
        return None if choice in (CHAT, REMEMBER, CALCULATE) else Outcome("asks", str(refusal))


def _copy(name: str, asking: Asking, ask: Ask, listed: str = "", **fields: Json) -> Json:
    return ask(resources.prompt(f"actions.{name}", text=quoted(asking), listed=listed), structured.record(**fields))


def _remind(asking: Asking, ask: Ask) -> Outcome | None:
    copied = {"when": "", "english": "", "task": ""}
    with suppress(BadReply):
        copied = _copy("remind", asking, ask, when=_WORDS, english=_WORDS, task=_WORDS)
    earlier = " ".join(pasted.typed(row.text) for row in asking.hot[-2:] if row.role == "user")
    copied = copying.reminder_in(asking.typed, earlier, copied, asking.rt.clock())
    if asking.is_small_model and not (copied["when"] or words.has_cue(asking.typed, "remind")):
        return None  # It takes "I still need to print the labels" for a request.
    if not words.content_words(copied["task"]):  # "Don't let me forget that."
        with asking.rt.db.read() as tx:
            copied["task"] = "".join(pasted.typed(row.text) for row in finding.said_before(tx, asking.message))
    return SetReminder.model_validate(copied).run(asking)


def _change(asking: Asking, ask: Ask, suspected: Sequence[FollowUpRow] = ()) -> Outcome | None:
    near = suspected or reminders_meant.near(asking)
    awaited = reminders_meant.awaited(asking, near)
    if asking.is_small_model and not awaited:
        near = reminders_meant.named(asking.typed, near) or near
    tasks = list(dict.fromkeys(map(reminders_meant.task, near)))
    which = structured.one_of([*tasks, *([_SEVERAL] if len(near) > 1 else []), _NONE])
    change = structured.one_of(["nothing", "move", "snooze", "finish", "cancel"])
    if len(awaited) > 1:  # This message says which, and the one before it says what to do.
        asking = replace(asking, typed=f"{pasted.typed(asking.hot[-2].text)} ({asking.typed})")
    copied = _copy("change", asking, ask, "; ".join(tasks), reminder=which, change=change, when=_WORDS, english=_WORDS)
    copied = copying.with_own_time(asking.typed, copied, asking.rt.clock())
    meant = [row for row in near if reminders_meant.task(row) == copied["reminder"]]
    if copied["change"] == "cancel" and asking.is_small_model and _is_a_new_hour(copied["when"], meant, asking):
        copied["change"] = "move"  # "Not today. Sunday at 2 is better."
    is_vague = copied["reminder"] == _NONE or (copied["change"] in ("move", "snooze") and not copied["when"])
    if copied["change"] == "nothing" or (suspected and is_vague):
        return None
    if copied["reminder"] == _SEVERAL:
        return change_reminder.ask_which(asking, near)
    return ChangeReminder.model_validate(copied | {"id": " ".join(row.ref for row in meant)}).run(asking)


def _is_a_new_hour(when: str, meant: Sequence[FollowUpRow], asking: Asking) -> bool:
    """In "cancel the 3pm one", the hour only says which."""
    now, figures = asking.rt.clock(), provenance.figures_meant(when)
    hours = {datetime.fromisoformat(row.due).hour for row in meant if row.due}
    is_its_own = any(hour in figures or (hour % 12 or 12) in figures for hour in hours)
    return bool(figures) and not is_its_own and resolving.is_understood(when, now)


def _agenda(asking: Asking, ask: Ask) -> Outcome | None:
    """A small model takes "when is dad's birthday" for this too. In doubt, the list is only there for its reply."""
    copied = _copy("agenda", asking, ask, when=_WORDS, english=_WORDS)
    period = copying.period_in(asking.typed, copied, asking.rt.clock().date())
    action = ShowAgenda(first=period.first, last=period.last) if period else ShowAgenda()
    is_sure = period or not asking.is_small_model or resemblance.leads(asking).get(AGENDA, SURELY) >= SURELY
    return replace(action.run(asking), kind="asks" if is_sure else "found")


def _remember(asking: Asking, ask: Ask) -> Outcome | None:
    """A small model's copy leaves out whose fact it is, so the whole of its sentence is kept."""
    if asking.is_small_model and len(sentences(asking.typed)) == 1 and len(words.content_words(asking.typed)) > 2:
        return Remember(text=asking.typed[:_LONGEST_SENTENCE]).run(asking)
    text = _copy("remember", asking, ask, text=_WORDS)["text"]
    if asking.is_small_model and (found := finding.holding(asking, text)):
        text = found[1][:_LONGEST_SENTENCE]
    return Remember(text=text).run(asking)


def _hold_back(asking: Asking, ask: Ask) -> Outcome | None:
    return HoldBack(what=_subject(asking, ask)).run(asking)


def _forget(asking: Asking, ask: Ask) -> Outcome | None:
    return Forget(what=_subject(asking, ask)).run(asking)


def _subject(asking: Asking, ask: Ask) -> str:
    """A message of this conversation that the model points at, or else the words for one that has to be searched."""
    earlier = [row for row in asking.hot if row.role == "user"][-_MOST_EARLIER:]
    listed = "\n".join(
        f"{n}. {one_line(tokens.shorten(row.text, READ_TOKENS // 4))}" for n, row in enumerate(earlier, 1)
    )
    numbers = {"type": "integer", "enum": list(range(len(earlier) + 1))}
    copied = _copy("subject", asking, ask, listed, what=_WORDS, message=numbers)
    if not words.content_terms(copied["what"]) <= words.content_terms(asking.typed):  # It copied from the list.
        copied["what"] = asking.typed if finding.recently_about(asking, asking.typed) else copied["what"]
    if not copied["message"] or (words.content_words(copied["what"]) and finding.about(asking, copied["what"])):
        return str(copied["what"])
    return earlier[int(copied["message"]) - 1].ref


def _calculate(asking: Asking, ask: Ask) -> Outcome | None:
    today = str(asking.rt.clock().date())
    shape = _WORDS | {"pattern": r"^[0-9+*/().% -]{3,150}$"}
    expression = _copy("calculate", asking, ask, today, expression=shape)["expression"]
    said = " ".join([*(row.text for row in asking.hot[-2:]), asking.typed])
    is_theirs = not provenance.figures_meant(expression).isdisjoint(provenance.figures_meant(said))
    return Calculate(expression=expression).run(asking) if is_theirs else None


_COPIERS: dict[str, Callable[[Asking, Ask], Outcome | None]] = {
    REMIND: _remind,
    CHANGE: _change,
    AGENDA: _agenda,
    REMEMBER: _remember,
    AVOID: _hold_back,
    ERASE: _forget,
    CALCULATE: _calculate,
}

"""The driver for a model that can't call tools. One question picks the action or none, and another copies its words."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from companion import resources
from companion.actions import change_reminder, copying, finding, resemblance
from companion.actions.action import Asking, Outcome, Refused
from companion.actions.calculate import Calculate
from companion.actions.change_reminder import ChangeReminder
from companion.actions.forget import Forget
from companion.actions.hold_back import HoldBack
from companion.actions.remember import Remember
from companion.actions.set_reminder import SetReminder
from companion.actions.show_agenda import ShowAgenda
from companion.agenda import queries
from companion.agenda.times import resolving
from companion.errors import BadReply
from companion.jobs.questions import Ask
from companion.learning import provenance
from companion.llm.replies import structured
from companion.llm.requests import Json
from companion.store.memory_tables import FollowUpRow
from companion.text import pasted, tokens, words
from companion.text.quoting import one_line
from companion.text.sentences import sentences

CHAT, QUESTION, AGENDA, REMEMBER, CALCULATE = "news", "question", "agenda", "store", "calculate"
_REMIND, _CHANGE, _AVOID, _ERASE = "remind", "change", "avoid", "erase"
# A message's lead over talk. From the first, the model's choice stands unchecked. Below the second, a small model's is
# nearly always wrong. Both were chosen on the benchmark's tuning half.
_SURELY, _HARDLY = 0.15, -0.15
_READ_TOKENS, _TASK_TOKENS, _MOST_REMINDERS, _MOST_EARLIER = 200, 30, 8, 6
_PROMPTS = resources.table("prompts/actions")
_WORDS = structured.string(200)
_LONGEST_SENTENCE = 500
_NONE, _SEVERAL = "none of these", "unclear which"


def choose(asking: Asking, ask: Ask, *, is_suspected: bool) -> str:
    """`is_suspected` if the reply has already spoken of an action."""
    near, is_plain = _near(asking), words.has_cue(asking.typed, "remind")
    if _awaited(asking, near) and not is_plain:
        return _CHANGE
    follows_one = bool(asking.hot) and any(row.ref in asking.hot[-1].sources for row in near)
    if is_plain and not follows_one:
        return _REMIND
    choice = _REMIND if is_plain else CHAT
    with suppress(BadReply):
        choice = _intent(asking, ask, near)
        if is_plain or (follows_one and choice == _CHANGE):
            return _CHANGE if choice == _CHANGE else _REMIND
        if choice in (CHAT, CALCULATE):
            return choice
        leads = resemblance.leads(asking)
        if asking.is_small_model and leads:
            choice = _nearer(choice, leads, asking.typed)
        is_settled = choice in (QUESTION, CALCULATE) or is_suspected or leads.get(choice, 0) >= _SURELY
        if not (is_settled or _holds(choice, leads.get(choice, 0), asking, ask)):
            return QUESTION if choice == AGENDA else CHAT
    return choice


def _nearer(choice: str, leads: Mapping[str, float], typed: str) -> str:
    """Two pairs that a small model mixes up. Neither a sum nor a forget, which waits for a yes, can do harm."""
    if choice == _AVOID and leads[_ERASE] > leads[_AVOID]:
        return _ERASE
    has_figures = len(provenance.figures(typed)) > 1
    return CALCULATE if choice == QUESTION and has_figures and leads[CALCULATE] >= resemblance.LIKELY else choice


def _intent(asking: Asking, ask: Ask, near: Sequence[FollowUpRow]) -> str:
    kinds = {text: kind for kind, text in _PROMPTS["intents"].items() if near or kind != _CHANGE}
    asked = resources.prompt(
        "actions.choose",
        intents=", ".join(f'"{each}"' for each in kinds),
        existing=resources.prompt("actions.existing", tasks="; ".join(map(_task, near))) if near else "",
        text=_quoted(asking),
    )
    return str(kinds[structured.choose(ask, asked, list(kinds)[::-1])])


def _holds(choice: str, lead: float, asking: Asking, ask: Ask) -> bool:
    """A second look at the choice, and for a small model's unlikely one a third."""
    if choice == AGENDA:
        return lead >= resemblance.LIKELY or (not asking.is_small_model and _is_explicit(choice, asking, ask))
    manners = _PROMPTS["manners"]
    if structured.choose(ask, resources.prompt("actions.mainly", text=_quoted(asking)), manners) != manners[0]:
        return False
    is_doubted = asking.is_small_model and (lead < _HARDLY or choice == _AVOID)
    return not is_doubted or _is_explicit(choice, asking, ask)


def _is_explicit(choice: str, asking: Asking, ask: Ask) -> bool:
    order = _PROMPTS["orders"][choice]
    return structured.affirms(ask, resources.prompt("actions.explicitly", text=_quoted(asking), order=order))


def carry_out(choice: str, asking: Asking, ask: Ask) -> Outcome | None:
    """None if, on this second look, nothing was asked for."""
    try:
        # A small model takes "that's done" for talk, and "move it" for a new reminder, until it is shown the old one.
        may_change = choice in (CHAT, _REMIND, _ERASE) and not words.has_cue(asking.typed, "remind")
        if may_change and (named := change_reminder.named(asking.typed, _near(asking))):
            with suppress(BadReply):
                if changed := _change(asking, ask, named):
                    return changed
        return _COPIERS[choice](asking, ask) if choice in _COPIERS else None
    except BadReply:
        return Outcome("asks", asking.say("not_followed"))
    except Refused as refusal:
        return None if choice in (CHAT, REMEMBER, CALCULATE) else Outcome("asks", str(refusal))


def _copy(name: str, asking: Asking, ask: Ask, listed: str = "", **fields: Json) -> Json:
    return ask(resources.prompt(f"actions.{name}", text=_quoted(asking), listed=listed), structured.record(**fields))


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
    near = suspected or _near(asking)
    if asking.is_small_model and not _awaited(asking, near):
        near = change_reminder.named(asking.typed, near) or near
    tasks = list(dict.fromkeys(map(_task, near)))
    which = structured.one_of([*tasks, *([_SEVERAL] if len(near) > 1 else []), _NONE])
    change = structured.one_of(["nothing", "move", "snooze", "finish", "cancel"])
    if len(_awaited(asking, near)) > 1:  # This message says which, and the one before it says what to do.
        asking = replace(asking, typed=f"{pasted.typed(asking.hot[-2].text)} ({asking.typed})")
    copied = _copy("change", asking, ask, "; ".join(tasks), reminder=which, change=change, when=_WORDS, english=_WORDS)
    copied = copying.with_own_time(asking.typed, copied, asking.rt.clock())
    has_an_hour = any(map(str.isdigit, copied["when"])) and resolving.is_understood(copied["when"], asking.rt.clock())
    if copied["change"] == "cancel" and has_an_hour and asking.is_small_model:
        copied["change"] = "move"  # "Not today. Sunday at 2 is better."
    is_vague = copied["reminder"] == _NONE or (copied["change"] in ("move", "snooze") and not copied["when"])
    if copied["change"] == "nothing" or (suspected and is_vague):
        return None
    if copied["reminder"] == _SEVERAL:
        return change_reminder.ask_which(asking, near)
    meant = " ".join(row.ref for row in near if _task(row) == copied["reminder"])
    return ChangeReminder.model_validate(copied | {"id": meant}).run(asking)


def _agenda(asking: Asking, ask: Ask) -> Outcome | None:
    copied = _copy("agenda", asking, ask, when=_WORDS, english=_WORDS)
    period = copying.period_in(asking.typed, copied, asking.rt.clock().date())
    action = ShowAgenda(first=period.first, last=period.last) if period else ShowAgenda()
    return replace(action.run(asking), kind="asks")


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
        f"{n}. {one_line(tokens.shorten(row.text, _READ_TOKENS // 4))}" for n, row in enumerate(earlier, 1)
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
    _REMIND: _remind,
    _CHANGE: _change,
    AGENDA: _agenda,
    REMEMBER: _remember,
    _AVOID: _hold_back,
    _ERASE: _forget,
    CALCULATE: _calculate,
}


def _near(asking: Asking) -> Sequence[FollowUpRow]:
    """The reminders that the message may be about: those just spoken of, those that it has a word of, and the next."""
    with asking.rt.db.read() as tx:
        pending = queries.open_to_models(tx, asking.space_id)
    spoken_of = [row for row in pending if asking.hot and row.ref in asking.hot[-1].sources]
    in_order = [*change_reminder.named(asking.typed, pending), *spoken_of, *pending]
    return list({row.id: row for row in in_order}.values())[:_MOST_REMINDERS]


def _awaited(asking: Asking, near: Sequence[FollowUpRow]) -> list[FollowUpRow]:
    """The reminders that the last reply asked about: which one is meant, or when it should ring."""
    if len(asking.hot) < 2:
        return []
    spoken_of = [row for row in near if row.ref in asking.hot[-1].sources]
    is_question = asking.hot[-1].text.partition("\n")[0].endswith(("?", "？"))
    return spoken_of if is_question or (len(spoken_of) == 1 and not spoken_of[0].due) else []


def _task(row: FollowUpRow) -> str:
    return one_line(tokens.shorten(row.text, _TASK_TOKENS))


def _quoted(asking: Asking) -> str:
    """In a long message, a request stands at its start or its end."""
    parts = tokens.split(asking.typed, _READ_TOKENS // 2)
    return one_line(asking.typed if len(parts) <= 3 else f"{parts[0]} … {parts[-2]}{parts[-1]}")

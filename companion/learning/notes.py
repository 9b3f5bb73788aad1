"""The model's notes on a user's message for a project's page, checked for whose figures and names they hold."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from companion import resources
from companion.jobs.questions import Ask
from companion.learning import calendar_days, exchanges
from companion.learning.calendar_days import CalendarDay
from companion.learning.exchanges import UserLine
from companion.llm.replies import structured
from companion.llm.requests import Json, Line
from companion.projects import figures
from companion.text import provenance, tokens, words
from companion.text.quoting import one_line, storable
from companion.text.sentences import sentences
from companion.values import EntryKind, FigureRole

KINDS: dict[str, EntryKind] = {
    "goal": "goal",
    "decided": "decided",
    "dropped": "ruled_out",
    "open": "open",
    "happened": "happened",
}
ROLES: dict[str, FigureRole] = {
    "budget": "limit",
    "asking price": "offer",
    "agreed": "agreed",
    "paid": "paid",
    "part payment": "part",
}
NO_FIGURE = "not money"
_OLD_PRICE = "old price"
_MOST_NOTES, _NOTE_CHARACTERS, _LABEL_CHARACTERS, _OWN_WORDS_TOKENS, _MOST_AMOUNTS = 5, 160, 60, 50, 12
# In a message this short, a pick is noted even if the model passed over it.
_PICK_WORDS = 14
_NOTE = re.compile(r"\W*(\w+): *(.+)", re.DOTALL)
_ORDINAL = re.compile(r"\b\d+(?:st|nd|rd|th)\b", re.IGNORECASE)
_ORDINAL_OR_TIME = re.compile(rf"{_ORDINAL.pattern}|\b\d+(?:[ap]m|:\d\d)\b", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Note:
    kind: EntryKind
    text: str
    amount: Decimal | None = None
    unit: str = ""
    role: FigureRole | None = None
    option_id: int | None = None
    """The other message that it rests on."""


@dataclass(frozen=True)
class Context:
    name: str
    page: Sequence[str]
    """What the model is shown of it."""
    known: str
    """All that the user has said in this project."""
    language: str
    amounts: set[Decimal]
    """Those that the page has."""
    may_set_goal: bool


def lesson() -> tuple[Line, ...]:
    return exchanges.worked_examples(resources.prompt("projects.note_taker"), _examples())


def read(line: UserLine, context: Context, ask: Ask) -> list[Note]:
    """Each number of the message is a question of its own, so that a model can neither skip one nor make one up."""
    named_days = calendar_days.named_in(line.text, line.message.moment.date())
    amounts = provenance.amounts(_ORDINAL_OR_TIME.sub(" ", line.text)) | {each.number for each in named_days}
    in_order = sorted(amounts, key=lambda each: (_place_of(each, line.text), each))[:_MOST_AMOUNTS]
    numbers = {f"{each:f}": each for each in in_order}
    blocks = (
        resources.prompt("projects.project", name=one_line(context.name)),
        resources.prompt("projects.page", entries="\n".join(map(one_line, context.page))) if context.page else "",
        resources.prompt("claims.assistant", text=one_line(line.prompt)) if line.prompt else "",
        resources.prompt("projects.picked", option=one_line(line.picked)) if line.picked else "",
        resources.prompt("claims.read", text=one_line(line.text), language=context.language),
        resources.prompt("projects.write_in", language=context.language) if context.language != "English" else "",
    )
    reply = ask("\n".join(filter(None, blocks)), _shape(list(numbers), context))
    own = " ".join([context.known, context.name, line.text, line.picked])
    priced = [each for key, amount in numbers.items() if (each := _figure(line, amount, reply[key], own, context))]
    priced = [each for each in priced if not _is_a_day(each, line, named_days)]
    priced = [each for each in priced if not _is_the_price_before(each, priced, context)]
    found = [each for each in _notes(line, reply["notes"][:_MOST_NOTES], own) if not _is_filler(each, line, context)]
    is_bare_pick = line.picked and len(line.text.split()) <= _PICK_WORDS
    if is_bare_pick and not any(each.kind == "decided" and each.option_id for each in found):
        found.append(Note("decided", line.picked[0].upper() + line.picked[1:], option_id=line.prompt_id))
    day = _day_left_out(line, named_days, [*found, *priced])
    if day and (label := _label_and_role(reply.get(f"{day.number:f}", ""))[0]):
        text = _in_own_words(label, line, own, "", day.words)
        found.append(Note("decided", text if day.words in text else f"{text}: {day.words}"))
    taken = [words.content_terms(each.text) for each in priced if each.role in ("agreed", "paid")]
    return [*(each for each in found if not (each.kind == "ruled_out" and _subject(each) in taken)), *priced]


def as_written(kind: EntryKind, text: str, amount: object, role: FigureRole | None) -> str:
    """In the words that the model uses for them."""
    word = next((word for word, meant in (*KINDS.items(), *ROLES.items()) if meant == (role or kind)), kind)
    return one_line(f"{word} {amount}: {text}" if role else f"{word}: {text}")


def _examples() -> list[dict[str, str]]:
    return list(resources.table("prompts/projects")["notes"])


def _shape(numbers: Sequence[str], context: Context) -> Json:
    roles = "|".join([*ROLES, _OLD_PRICE, NO_FIGURE])
    figure = structured.string(2 * _LABEL_CHARACTERS) | {"pattern": rf'^[^:"\\]{{1,{_LABEL_CHARACTERS}}}: ({roles})$'}
    kinds = "|".join(word for word in KINDS if word != "goal" or context.may_set_goal)
    note = structured.string(2 * _NOTE_CHARACTERS) | {"pattern": rf'^({kinds}): [^"\\]{{2,{_NOTE_CHARACTERS}}}$'}
    return structured.record(**dict.fromkeys(numbers, figure), notes=structured.array(note, _MOST_NOTES))


def _notes(line: UserLine, written: Sequence[str], own: str) -> Iterator[Note]:
    seen = set[str]()
    for found in filter(None, (_NOTE.fullmatch(storable(each)[: 2 * _NOTE_CHARACTERS]) for each in written)):
        if not (kind := KINDS.get(found[1].lower())):
            continue
        options = line.prompt if kind in ("decided", "ruled_out") else ""
        if (text := _in_own_words(found[2], line, own, options)) not in seen:
            seen.add(text)
            only_offered = words.content_terms(f"{options} {line.picked}") - set(words.terms(line.text))
            is_picked = not words.content_terms(text).isdisjoint(only_offered)
            yield Note(kind, text, option_id=line.prompt_id if is_picked else None)


def _subject(note: Note) -> set[str]:
    return {term for term in words.content_terms(note.text) if not term.isdigit()}


def _is_the_price_before(figure: Note, priced: Sequence[Note], context: Context) -> bool:
    """In "Dave is 2900 now, not 2500", one thing has two prices, and the page has had one of them."""
    newer = (each for each in priced if each.amount not in context.amounts and each.role == "agreed")
    is_known = figure.role in ("agreed", "limit") and figure.amount in context.amounts
    return is_known and any(_subject(each) & _subject(figure) for each in newer)


def _is_filler(note: Note, line: UserLine, context: Context) -> bool:
    """With nothing to note, a small model leaves open the assistant's question, the project, or what was picked."""
    echoed = words.content_terms(f"{context.name} {line.prompt}") - words.content_terms(line.text)
    is_picked = line.picked and words.content_terms(line.picked) <= words.content_terms(note.text)
    return note.kind == "open" and bool(is_picked or words.content_terms(note.text) <= echoed)


def _is_a_day(figure: Note, line: UserLine, named_days: Sequence[CalendarDay]) -> bool:
    """ "Paid 15 may need more" is left to the model."""
    if figure.unit or figure.role == "paid":
        return False
    days = (each for each in named_days if each.number == figure.amount)
    return any(figure.amount not in provenance.amounts(line.text.replace(each.words, " ")) for each in days)


def _day_left_out(line: UserLine, named_days: Sequence[CalendarDay], noted: Sequence[Note]) -> CalendarDay | None:
    """A small model says what a date is for, and then writes its notes without it.

    Of two days, as in "7 aug, no sorry the 14th", code can't tell which holds.
    """
    if len(named_days) != 1 or not (day := named_days[0]).is_ahead:
        return None
    is_noted = any(day.number in {each.amount, *provenance.figures(each.text)} for each in noted)
    return None if is_noted or _ORDINAL.search(line.text.replace(day.words, " ")) else day


def _label_and_role(written: str) -> tuple[str, str]:
    label, _, word = storable(written)[: 2 * _LABEL_CHARACTERS].rpartition(":")
    return label.strip(), word.strip().lower()


def _figure(line: UserLine, amount: Decimal, written: str, own: str, context: Context) -> Note | None:
    label, word = _label_and_role(written)
    role = ROLES.get(word) or ROLES.get(label.lower())  # A model may give the role as the label.
    unit = _unit(line.text, amount)
    if word == _OLD_PRICE and amount not in context.amounts:
        role = "offer"  # That of an option which wasn't taken, and may be yet.
    if not (role or (unit and word == NO_FIGURE)):
        return None
    if _is_of_a_later_sentence(label, amount, line):
        label = ""
    return Note("figure", _in_own_words(label, line, own, line.prompt, f"{amount:f}"), amount, unit, role)


def _is_of_a_later_sentence(label: str, amount: Decimal, line: UserLine) -> bool:
    """Of "the follow-up is 165. she mentioned botox too", a small model notes botox at 165."""
    said, terms = sentences(line.text), words.content_terms(label)
    end = next((at for at, each in enumerate(said, 1) if amount in provenance.amounts(each)), len(said))
    so_far = words.content_terms(" ".join([line.prompt, line.picked, *said[:end]]))
    return terms.isdisjoint(so_far) and not terms.isdisjoint(words.content_terms(" ".join(said[end:])))


def _in_own_words(text: str, line: UserLine, own: str, options: str, about: str = "") -> str:
    """A note with a figure or a name that isn't the user's gives way to their own words. They may pick an option."""
    others = " ".join([line.prompt, *(each["asked"] for each in _examples())])
    is_borrowed = provenance.is_borrowed(text, own, others) or provenance.taken_from(others, f"{own} {options}", text)
    is_copied = (words.content_terms(text) & _things_in_examples()) - set(words.terms(f"{own} {line.prompt}"))
    if is_borrowed or is_copied or not text.strip():
        meant = set(words.terms(f"{text} {about}"))
        nearest = max(sentences(line.text), key=lambda each: len(meant.intersection(words.terms(each))), default="")
        return tokens.shorten(nearest, _OWN_WORDS_TOKENS).rstrip(".")
    return provenance.in_own_currency(text, own)


@cache
def _things_in_examples() -> set[str]:
    """What an example's message names, and a figure's label there repeats."""
    asked = words.content_terms(" ".join(each["asked"] for each in _examples()))
    answers = (json.loads(each["answer"]) for each in _examples())
    labels = (value.partition(":")[0] for each in answers for value in each.values() if isinstance(value, str))
    return asked & words.content_terms(" ".join(labels))


def _beside(amount: Decimal, said: str) -> re.Match[str] | None:
    numbers = re.finditer(r"(\b[^\W\d]{2,3}|[^\s\d]?) ?(\d(?:[.,]?\d)*(?:k\b)?)(?= ?(\D{0,20}))", said)
    return next((found for found in numbers if amount in provenance.amounts(found[2])), None)


def _place_of(amount: Decimal, said: str) -> int:
    return found.start(2) if (found := _beside(amount, said)) else len(said)


def _unit(said: str, amount: Decimal) -> str:
    """A currency's sign or name beside the number."""
    if not (found := _beside(amount, said)):
        return ""
    beside = (found[1], found[3][:1], *re.findall(r"^\w+", found[3]))
    return next(filter(figures.is_currency, map(figures.unit_called, beside)), "")

"""Reading a session into its projects: where it belongs, what it adds to each page, and what it ends there."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache, partial
from itertools import groupby

from companion import ids, resources
from companion.jobs.questions import Ask
from companion.learning import exchanges, membership, note_filters, notes, openings, pairing, reconciling, second_looks
from companion.learning.exchanges import UserLine
from companion.learning.nearest import Meanings, is_easily_misled
from companion.learning.reconciling import PageLine
from companion.llm.requests import Line
from companion.llm.server.models import Model
from companion.projects import changes, queries
from companion.runtime import Runtime
from companion.store import messages
from companion.store.database import Transaction
from companion.store.project_tables import EntryRow, ProjectRow
from companion.store.tables import MessageRow, SessionRow, dated
from companion.text import pasted, words
from companion.values import FigureRole, Project

Asker = Callable[[tuple[Line, ...]], Ask]
"""Gives an `Ask` whose questions follow these lines."""

# A list of options has to be seen whole, for "the second one" to mean anything.
_OPTIONS_TOKENS, _LINE_TOKENS = 250, 150
_MOST_SHOWN, _MOST_LATER_MESSAGES, _LANGUAGE_SAMPLE = 40, 12, 2000
# A subject that leaves fewer lines than this isn't a project yet.
_FEWEST_ENTRIES = 2


@dataclass
class Update:
    """What a session does to one project."""

    name: str
    project_id: int | None
    """None for a new one."""
    said: list[UserLine]
    page: list[PageLine] = field(default_factory=list)
    """Its current lines, and then the new ones."""

    @property
    def new(self) -> list[PageLine]:
        return [each for each in self.page if each.row_id is None]


@dataclass(frozen=True)
class Reading:
    message_ids: list[int]
    updates: list[Update]


def read(
    rt: Runtime, session: SessionRow, transcript: Sequence[MessageRow], model: Model, asker: Asker, meanings: Meanings
) -> Reading:
    """A message is read once, so that nothing which the user has since changed is read back in."""
    with rt.db.read() as tx:
        transcript = exchanges.without_reminders(tx, transcript)
    whose, unread = asker(openings.lesson()), {row.text for row in transcript if not row.read_for_projects}
    said = exchanges.lines_of(
        transcript, _OPTIONS_TOKENS, lambda text: openings.own_words(whose, text) if text in unread else ""
    )
    lines = [line for line in exchanges.whole_messages(said, _LINE_TOKENS) if not line.message.read_for_projects]
    if not lines:
        return Reading([], [])
    usual = words.language(" ".join(row.text for row in transcript)[:_LANGUAGE_SAMPLE])
    language = usual.name if usual else resources.prompt("claims.same_language")
    updates = _placed(rt, session, lines, language, meanings, model, asker)
    for update in updates:  # One task at a time, so that the server keeps its lesson cached.
        if is_easily_misled(model):
            ask = asker(second_looks.lesson("places"))
            places = [second_looks.place_picked(each, meanings, ask) for each in update.said]
            ask = asker(second_looks.lesson("options"))
            update.said = [second_looks.narrowed(*each, ask) for each in zip(update.said, places, strict=True)]
        _take_notes(update, language, model, meanings, asker(notes.lesson()))
        _check_figures(update, asker, is_small=is_easily_misled(model))
    for update in updates:
        ask = asker(second_looks.lesson("pairs") if is_easily_misled(model) else reconciling.lesson())
        judges = [partial(pairing.judge, update.name, meanings, ask)]
        if not is_easily_misled(model):
            judges.append(partial(reconciling.judge, meanings, ask))
        _reconcile(update, judges)
    updates = [each for each in updates if each.project_id or _makes_a_project(each.new)]
    return Reading([line.message.id for line in lines], updates)


def store(tx: Transaction, session: SessionRow, reading: Reading, now: datetime) -> None:
    for update in reading.updates:
        project = tx.get(ProjectRow, update.project_id or 0)
        if update.project_id and project is None:  # The user has merged it meanwhile. The session is read again.
            return
    for update in reading.updates:
        project = tx.get(ProjectRow, update.project_id or 0) or changes.add(
            tx, session.space_id, update.name, now, is_users=False
        )
        changes.join(tx, project.id, session.id)
        for line in update.page:
            if line.row_id is None and line.message:
                tx.add(_row(project.id, line, line.message))
            elif line.ended_by and (row := tx.get(EntryRow, line.row_id)) and (row.edited_epoch or 0) <= line.epoch:
                row.ended_by = line.ended_by
    tx.sql_many("UPDATE messages SET read_for_projects = 1 WHERE id = ?", [[number] for number in reading.message_ids])
    session.read_for_projects = True


def _makes_a_project(lines: Sequence[PageLine]) -> bool:
    """A model finds open points even in small talk, and a decision where a quick question is settled."""
    left = [each for each in lines if not each.ended_by]
    return len(left) >= _FEWEST_ENTRIES and any(each.kind in ("goal", "decided", "figure") for each in left)


def _row(project_id: int, line: PageLine, message: MessageRow) -> EntryRow:
    return EntryRow(
        project_id=project_id,
        kind=line.kind,
        text=line.text,
        amount=None if line.amount is None else f"{line.amount:f}",
        unit=line.unit,
        role=line.role,
        message_id=message.id,
        option_id=line.option_id,
        ended_by=line.ended_by,
        **dated(message.moment),
    )


def _placed(
    rt: Runtime,
    session: SessionRow,
    lines: list[UserLine],
    language: str,
    meanings: Meanings,
    model: Model,
    asker: Asker,
) -> list[Update]:
    with rt.db.read() as tx:
        own = [tx.get_one(ProjectRow, number) for _, number in queries.of_sessions(tx, [session.id])]
        if own or session.placed_by_user:
            return [_update(tx, project, lines) for row in own[:1] if (project := queries.for_a_model(tx, row))]
    is_work = membership.is_work(ask := asker(membership.lesson(lines)))
    is_update = cache(partial(second_looks.is_update, lines[0], asker(second_looks.lesson("updates"))))
    near = membership.candidates(rt, session.space_id, lines, meanings)
    near = near if is_work else [each for each in near if each.is_very_near]  # News of a project may sound like chat.
    if not (found := membership.confirmed(near, ask, is_update, is_easily_misled=is_easily_misled(model))):
        if not (is_work and (name := membership.name(language, ask))):
            return []
        if not (found := [each for each in near if each.is_called(name)][:1]):
            return [Update(name, None, lines)]
    nearest = [max(found, key=lambda each: each.by_line[at]) for at in range(len(lines))]
    with rt.db.read() as tx:
        return [
            _update(tx, each.project, [line for line, its in zip(lines, nearest, strict=True) if its is each])
            for each in found
        ]


def _update(tx: Transaction, project: Project, lines: list[UserLine]) -> Update:
    page = []
    for entry in project.current:
        row, said = queries.entry_by_id(tx, entry.id), messages.by_id(tx, entry.messages[0]) if entry.messages else None
        since = max(row.epoch, row.edited_epoch or 0)
        page.append(PageLine(entry.kind, entry.text, entry.amount, entry.unit, entry.role, said, since, row.id))
    return Update(project.name, ids.number("P", project.id), lines, page)


def _take_notes(update: Update, language: str, model: Model, meanings: Meanings, ask: Ask) -> None:
    """A small model would write the page out again, and takes any step for a new goal."""
    is_small = is_easily_misled(model)
    told = [line for line in update.said if not note_filters.only_introduces(line)]
    if is_small:
        told = [note_filters.without_questions(line, meanings) for line in told]
    for line in (each for each in told if each.text):
        written = [each.written for each in update.page]
        context = notes.Context(
            update.name,
            [] if is_small else written[-_MOST_SHOWN:],
            " ".join([*written, *(each.text for each in update.said)]),
            language,
            {each.amount for each in update.page if each.amount is not None},
            may_set_goal=not (is_small and any(each.kind == "goal" for each in update.page)),
        )
        said, noted = line.message, notes.read(line, context, ask)
        noted = [note for note in noted if not note_filters.is_made_up(note, line, meanings)]
        if not is_small:
            noted = [note for note in noted if not note_filters.is_dropped_by_a_question(note, line, meanings)]
            meanings.embed([*(note.text for note in noted), *(old.text for old in update.page)])
            noted = [
                note
                for note in noted
                if not any(note_filters.repeats(note, old, line, meanings) for old in update.page)
            ]
        update.page += [
            PageLine(note.kind, note.text, note.amount, note.unit, note.role, said, said.epoch, None, note.option_id)
            for note in noted
        ]


def _check_figures(update: Update, asker: Asker, *, is_small: bool) -> None:
    """Notes call a date or a count agreed, and a small model's also the budget."""
    counts, budgets = (asker(second_looks.lesson(task)) for task in ("counts", "budgets"))
    update.page = [
        each
        for each in update.page
        if each.row_id or each.amount is None or _is_priced_already(each, update) or second_looks.is_money(each, counts)
    ]
    first = next((each for each in update.page if each.role), None)
    for line in update.new:
        if line.amount is not None and line.role is None:  # It has a currency, and the notes say that it isn't money.
            line.role = "limit" if second_looks.is_budget(line, budgets) else "offer"
        elif is_small and (line.role == "limit" or (line is first and line.role == "agreed")):
            line.role = "limit" if second_looks.is_budget(line, budgets) else "agreed"
        if is_small and line.role in ("agreed", "offer"):
            line.role = _role_beside(line, [each for each in update.new if each.message is line.message])


def _is_priced_already(figure: PageLine, update: Update) -> bool:
    own = words.content_terms(figure.text) - words.content_terms(update.name)
    return any(old.row_id and old.role and own & words.content_terms(old.text) for old in update.page)


def _role_beside(figure: PageLine, beside: Sequence[PageLine]) -> FigureRole | None:
    """Of "quartz 2800, oak 1100", a small model calls the last agreed, and "ordered a cake, 65" a quote."""
    own = words.content_terms(figure.text)
    rivals = [each for each in beside if each is not figure and each.role == "offer"]
    decided = [each for each in beside if each.kind == "decided"]
    if not decided and any(own & words.content_terms(each.text) for each in rivals):
        return "offer"
    return "agreed" if not rivals and any(own & words.content_terms(each.text) for each in decided) else figure.role


def _reconcile(update: Update, judges: Sequence[reconciling.Judge]) -> None:
    """In order of time. When an old session is read late, the messages after it may end its lines in their turn."""
    update.page.sort(key=_place)
    by_message = [
        list(own) for _, own in groupby((each for each in update.page if each.message), lambda each: each.message)
    ]
    first = next((at for at, own in enumerate(by_message) if own[0].row_id is None), len(by_message))
    stored = [own for own in by_message[first:] if own[0].row_id][-_MOST_LATER_MESSAGES:]
    for own in (own for own in by_message[first:] if own[0].row_id is None or own in stored):
        message, is_new = own[0].message, own[0].row_id is None
        assert message
        earlier = [
            each
            for each in update.page
            if _place(each) < _place(own[0])
            and each.epoch <= message.epoch
            and not each.ended_by
            and (is_new or each.row_id is None)
        ]
        update.page += reconciling.apply(message, pasted.perhaps_typed(message.text), own, earlier, judges)


def _place(line: PageLine) -> tuple[float, int, int]:
    return (line.message.epoch, line.message.session_id, line.message.number) if line.message else (line.epoch, 0, 0)

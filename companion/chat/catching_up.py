"""Bringing a project's page up to date in mid-session, so that code can add up what was said a minute ago too."""

from contextlib import suppress
from functools import partial

from companion import ids
from companion.case.build import Case
from companion.case.stages import overviews
from companion.chat.acting import Acting
from companion.errors import BadReply
from companion.jobs import questions
from companion.learning import projects
from companion.learning.nearest import Meanings
from companion.llm.priority import Priority
from companion.store import messages
from companion.store.tables import SessionRow
from companion.text import pasted, provenance
from companion.values import Delta


def update_page(acting: Acting, case: Case) -> bool:
    """Returns whether a page has changed, so that the case has to be built again."""
    rt, asked, cancel = acting.asking.rt, acting.asking.message, acting.asking.cancel
    if overviews.brings_a_price(case.need) or not overviews.may_ask_where_it_stands(case.need):
        return False
    with rt.db.read() as tx:
        session = tx.get_one(SessionRow, asked.session_id)
        last = asked.number if provenance.amounts(acting.asking.typed) else asked.number - 1
        so_far = [row for row in messages.readable(tx, session.id) if row.number <= last]
    unread = (row for row in so_far if row.role == "user" and not row.read_for_projects)
    amounts = [each for row in unread for each in provenance.amounts(pasted.perhaps_typed(row.text))]
    project = next(filter(None, (ids.number("P", page.ref) for page in case.opened)), None)
    if len(amounts) < (1 if project else 2):
        return False
    acting.reply.hear(Delta("waiting", "Adding up what you have said"))
    model = acting.around.frame.model
    asker = partial(questions.asker_at, rt, Priority.TURN, model, cancel=cancel)
    with suppress(BadReply):  # The close tries again.
        reading = projects.read(rt, session, so_far, rt.server.model(model), asker, Meanings(rt, cancel, Priority.TURN))
        if reading.updates:
            with rt.db.write() as tx:
                projects.store(tx, tx.get_one(SessionRow, session.id), reading, rt.clock())
            return True
    return False

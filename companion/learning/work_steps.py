"""Telling a step in a piece of work from news of the user's life, among the facts that a small model has noted.

It writes "Fig Tree is a place" as readily as "You have a new job", and neither sounds like much. The first belongs to
its project, which also knows when it has changed.
"""

from collections.abc import Sequence
from dataclasses import replace

from companion import resources
from companion.jobs.questions import Ask
from companion.learning import second_looks
from companion.learning.claims import Learnt, Reading
from companion.learning.nearest import is_easily_misled
from companion.learning.projects import Update
from companion.llm.replies import structured
from companion.llm.requests import Line
from companion.llm.server.models import Model
from companion.memory.claims.relations import Relation
from companion.projects import queries
from companion.store.database import Transaction
from companion.store.project_tables import ProjectRow
from companion.text import tokens, words
from companion.text.quoting import one_line

_PROJECT_TOKENS, _SAID_TOKENS = 50, 100


def lesson() -> tuple[Line, ...]:
    return second_looks.lesson("steps")


def projects_of(tx: Transaction, session_id: int, unstored: Sequence[Update]) -> list[str]:
    """Each by its name and its goal."""
    rows = (tx.get_one(ProjectRow, number) for _, number in queries.of_sessions(tx, [session_id]))
    stored = filter(None, (queries.for_a_model(tx, row) for row in rows))
    goals = {project.name: [each.text for each in project.current if each.kind == "goal"] for project in stored}
    goals |= {update.name: [each.text for each in update.page if each.kind == "goal"] for update in unstored}
    return [tokens.shorten(one_line(" ".join([f"{name}.", *own[-1:]])), _PROJECT_TOKENS) for name, own in goals.items()]


def set_aside(found: Reading, projects: Sequence[str], model: Model, ask: Ask) -> Reading:
    """A step is left out, or only suggested if it sounds like more. `ask` puts its questions after `lesson()`."""
    if not (projects and is_easily_misled(model)):
        return found
    kept = []
    for each in found.learnt:
        if not _may_be_a_step(each):
            kept.append(each)
        elif not any(_is_a_step(each, project, ask) for project in projects):
            kept.append(replace(each, is_news=True))
        elif not each.is_slight:  # Of "plumber starts monday", it has made "You are a plumber".
            kept.append(replace(each, proposal=replace(each.proposal, doubtful=True)))
    return replace(found, learnt=kept)


def _may_be_a_step(learnt: Learnt) -> bool:
    if learnt.is_slight:
        return learnt.relation is not Relation.CHANGES
    return not (learnt.old or learnt.proposal.doubtful or words.has_cue(learnt.proposal.text, "vital"))


def _is_a_step(learnt: Learnt, project: str, ask: Ask) -> bool:
    said = tokens.shorten(one_line(learnt.proposal.evidence), _SAID_TOKENS)
    asked = resources.prompt("projects.is_step", project=project, text=said)
    return structured.choose(ask, asked, ["step", "news"]) == "step"

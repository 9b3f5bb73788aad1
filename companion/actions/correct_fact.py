"""Putting a fact right, or noting a new one. Either rests on the user's words."""

from pydantic import Field

from companion import ids
from companion.actions import finding
from companion.actions.action import Action, Asking, Outcome, Refused
from companion.errors import NotFound
from companion.jobs import queue
from companion.jobs.kinds import JobKind
from companion.llm.priority import Priority
from companion.memory.claims import ledger, relations, timeline, vocabulary
from companion.memory.claims.statement import Proposal
from companion.store import records, sessions
from companion.store.memory_tables import ClaimRow
from companion.text import provenance


class CorrectFact(Action):
    name = "correct_fact"
    text: str = Field(description="What is true, in the user's own words")
    id: str = Field("", description="The wrong fact's, such as C3, if search_memory gave it")

    def run(self, asking: Asking) -> Outcome:
        found, now = finding.holding(asking, self.text), asking.rt.clock()
        if not found or found[0] is not asking.message or not provenance.has_figures_of(found[1], self.text):
            raise Refused(asking.say("not_said"))
        with asking.rt.db.write() as tx:
            if ids.number("C", self.id) is None:  # The reading finds what it replaces.
                queue.add(tx, JobKind.CLAIMS, asking.message.ref, Priority.DISTIL, now)
                return Outcome("done", asking.say("remembered"))
            try:
                old = records.by_id(tx, ClaimRow, self.id, asking.space_id)
            except NotFound as error:
                raise Refused(str(error)) from None
            predicate = vocabulary.predicate_for(vocabulary.topic_of(old.predicate))
            new = ledger.add(tx, asking.space_id, Proposal(*found, predicate, self.text), now)
            new.subject_id = old.subject_id
            relations.add(tx, new.id, old.id, relations.Relation.CHANGES)
            timeline.settle(tx, [new.id])
            sessions.refresh_prompts(tx, asking.space_id)
        return Outcome("done", asking.say("remembered"))


class NoteFact(Action):
    name = "note_fact"
    fact: str

    def run(self, asking: Asking) -> Outcome:
        """It is a suggestion until the boundary's reading states it."""
        if not (found := finding.holding(asking, self.fact)):
            raise Refused(asking.say("not_said"))
        with asking.rt.db.write() as tx:
            proposal = Proposal(*found, vocabulary.NOTED, found[1], doubtful=True)
            ledger.record(tx, asking.space_id, [proposal], asking.rt.clock())
        return Outcome("found", asking.say("remembered"), f"Noted: {found[1]}")

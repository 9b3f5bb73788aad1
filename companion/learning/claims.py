"""From a stretch of conversation to stored claims: read it, check where its words came from, and store it.

Where code and model disagree, or the model with itself, the user is asked. Nothing is dropped in silence.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from decimal import Decimal
from functools import partial
from itertools import groupby

from companion.agenda import plans
from companion.cancel import Cancel
from companion.jobs.questions import Ask
from companion.learning import exchanges, nearest, openings, reading, small_readers
from companion.learning.exchanges import Part, UserLine
from companion.learning.nearest import Known, Meanings
from companion.learning.reading import Context, Fact
from companion.llm.server.models import Model
from companion.memory.claims import entities, ledger, relations, timeline, vocabulary
from companion.memory.claims.relations import Relation
from companion.memory.claims.statement import USER, Proposal, Who, value_key
from companion.projects import queries as projects
from companion.runtime import Runtime
from companion.store.database import Transaction
from companion.store.memory_tables import ClaimRow
from companion.store.tables import MessageRow
from companion.text import pasted, provenance, words

# A small model loses the end of anything longer.
_PART_LINES, _PART_TOKENS, _QUESTION_TOKENS = 8, 220, 30
_LANGUAGE_SAMPLE = 2000
_A_COPY, _MOST_COPIED = 0.8, 6


@dataclass(frozen=True)
class Learnt:
    proposal: Proposal
    old: Known | None = None
    relation: Relation | None = None
    """None if it only repeats `old`."""
    is_slight: bool = False
    """In a project's session, such a one may be a step in the work: see `work_steps.py`."""
    is_news: bool = False
    """Whether the model has said that it is no such step."""


@dataclass
class Reading:
    learnt: list[Learnt] = field(default_factory=list)
    named: list[tuple[MessageRow, Who]] = field(default_factory=list)


def learn(
    rt: Runtime, space_id: int, transcript: Sequence[MessageRow], model: Model, ask: Ask, whose: Ask, cancel: Cancel
) -> Reading:
    """`ask` puts its questions after `reading.lesson()`, and `whose` after `openings.lesson()`."""
    with rt.db.read() as tx:
        transcript = exchanges.without_reminders(tx, transcript)
    usual = words.language(" ".join(row.text for row in transcript)[:_LANGUAGE_SAMPLE])
    meanings, found, earlier, is_small = Meanings(rt, cancel), Reading(), "", nearest.is_easily_misled(model)
    for part in _parts(transcript, whose):
        said, message = [line.text for line in part], part[0].message
        unstored = [Known.of(each.proposal) for each in found.learnt if not each.proposal.doubtful]
        near = nearest.claims_near(rt, space_id, said, unstored, meanings, model)
        near = [each for each in near if each.message_id != message.id]
        with rt.db.read() as tx:
            mentioned = entities.open_to_models(tx, entities.mentioned(tx, space_id, " ".join(said)))
        people = [Who(each.role, each.name) for each in mentioned if each.name not in ("", USER)]
        context = Context(near, people, earlier, reading.language_of(" ".join(said), usual, is_small=is_small))
        facts, named = reading.read(part, context, ask, is_small=is_small)
        if is_small and small_readers.has_strayed(facts, part, context, meanings):
            facts, named = reading.read(part, replace(context, known=(), earlier=""), ask, is_small=True)
        meanings.embed([fact.text for fact in facts])
        for fact in facts:
            line = max(part, key=lambda line: meanings.nearness(fact.text, line.text))
            proposal = _proposal(fact, line, part, context)
            if is_small and pasted.beneath_a_colon(message.text) and line.text not in pasted.typed(message.text):
                proposal = replace(proposal, doubtful=True)  # It takes one in four such pastes for the user's own.
            with rt.db.read() as tx:
                is_closed = ledger.is_closed(tx, proposal)
            if is_closed or _is_copied(fact, line, [*near, *unstored[-_MOST_COPIED:]], meanings):
                continue
            if is_small and small_readers.is_the_assistants(fact, line, meanings):
                continue
            if is_small and fact.bears_on is None and not proposal.doubtful:
                rivals = nearest.claims_near(rt, space_id, [fact.text], (), meanings, model)
                old = small_readers.changed_by(proposal, rivals, meanings, ask)
                proposal = replace(proposal, doubtful=small_readers.is_made_up(fact, line, meanings))
                learnt = Learnt(proposal, old, Relation.DOUBT if old else None)
            else:
                learnt = _related(fact, proposal, model, ask)
            found.learnt.append(replace(learnt, is_slight=is_small and small_readers.is_slight(fact, meanings)))
        found.named += [
            (message, who) for who in (*named, *(fact.who for fact in facts)) if _is_named_in(" ".join(said), who)
        ]
        earlier = " ".join(said)
    return found


def store(tx: Transaction, space_id: int, found: Reading, now: datetime) -> None:
    learnt = found.learnt
    stored: list[tuple[Proposal, ClaimRow]] = []

    def row_of(known: Known) -> ClaimRow | None:
        if known.claim_id:
            return tx.get(ClaimRow, known.claim_id)
        return next((row for proposal, row in stored if proposal is known.proposal), None)

    for each in learnt:
        if ledger.is_closed(tx, each.proposal) or _is_a_step_on_a_page(tx, each):
            continue
        old = row_of(each.old) if each.old else None
        same = old if each.relation is None else None
        if sum(other.proposal.evidence == each.proposal.evidence for other in learnt) == 1:
            same = ledger.kept_verbatim(tx, each.proposal) or same
        claim = ledger.add(tx, space_id, each.proposal, now, to=same)
        stored.append((each.proposal, claim))
        if old and each.relation:
            # Then the older values stay superseded even if the one between them is forgotten.
            older = [other for other, kind in relations.rivals(tx, old) if kind is each.relation is Relation.CHANGES]
            for other in (old, *(other for other in older if other.status == "superseded")):
                relations.add(tx, claim.id, other.id, each.relation)
    timeline.settle(tx, (row.id for _, row in stored))
    for message, who in found.named:
        entities.note_mention(tx, entities.resolve(tx, entities.user(tx, space_id, message), who, now), message)


def _is_a_step_on_a_page(tx: Transaction, learnt: Learnt) -> bool:
    """A price or a choice in a piece of work belongs to its project, which also knows when it has changed."""
    proposal = learnt.proposal
    if learnt.old:
        return False
    entries = projects.resting_on(tx, proposal.message.id)
    if provenance.amounts(proposal.text) & {Decimal(each.amount) for each in entries if each.amount}:
        return True
    has_a_day = plans.day_in(proposal.evidence, proposal.message.moment.date())
    is_passing = proposal.topic in ("plans", "other") and not (has_a_day or learnt.is_news)
    said = words.content_terms(proposal.text) & words.content_terms(proposal.evidence)
    return is_passing and any(said & words.content_terms(each.text) for each in entries if each.kind != "goal")


def _parts(transcript: Sequence[MessageRow], whose: Ask) -> Iterator[Part]:
    """Its questions all come first, so that the server reads each lesson once."""
    lines = list(exchanges.lines_of(transcript, _QUESTION_TOKENS, partial(openings.own_words, whose)))
    for _, own in groupby(lines, lambda line: line.message.id):
        yield from exchanges.in_parts(own, _PART_LINES, _PART_TOKENS)


def _is_copied(fact: Fact, line: UserLine, shown: Sequence[Known], meanings: Meanings) -> bool:
    """Whether it came from a claim that was shown, and not from the message. That claim stands, so nothing is lost."""
    to_its_line = meanings.nearness(fact.text, line.text)
    others = (each for each in shown if not (fact.replaces and each is fact.bears_on))
    return any(
        meanings.nearness(fact.text, each.text) >= max(_A_COPY, 2 * to_its_line)
        and provenance.has_figures_of(each.text, fact.text)
        and not _changes_a_word(fact.text, each.text)
        for each in others
    )


def _changes_a_word(new: str, old: str) -> bool:
    """As "five children" does to "four children". A translation changes them all."""
    ours, theirs = words.content_terms(new), words.content_terms(old)
    return bool(ours & theirs and ours - theirs and theirs - ours)


def _is_named_in(text: str, who: Who) -> bool:
    return bool(who.name) and set(words.words(who.name)) <= set(words.words(text))


def _proposal(fact: Fact, line: UserLine, part: Part, context: Context) -> Proposal:
    """It is only a suggestion if a figure or a name in it is someone else's.

    A number in words and a short form are the model's to read, so "two" may become 2 and "NYC" New York.
    """
    own = " ".join([context.earlier, *(each.text for each in part), *(each.name for each in context.people)])
    if fact.bears_on:
        own += f" {fact.bears_on.text}"
    others = " ".join([line.prompt, *(each.text for each in context.known)])
    unsaid = provenance.figures(fact.text) - provenance.figures_meant(own)
    is_borrowed = unsaid and (
        provenance.figures(line.text) or not unsaid.isdisjoint(provenance.figures(f"{others} {reading.examples()}"))
    )
    is_doubtful = bool(is_borrowed) or provenance.taken_from(reading.examples(), f"{own} {others}", fact.text)
    who = fact.who if _is_named_in(f"{own} {others}", fact.who) else Who(fact.who.role)
    text = provenance.in_own_currency(fact.text, own)
    return Proposal(line.message, line.text, vocabulary.predicate_for(fact.topic), text, who, doubtful=is_doubtful)


def _related(fact: Fact, proposal: Proposal, model: Model, ask: Ask) -> Learnt:
    if (old := fact.bears_on) is None:
        return Learnt(proposal)
    if fact.replaces and value_key(old.text) == value_key(fact.text):  # It says what has ended, and not how.
        return Learnt(replace(proposal, text=proposal.evidence), old, Relation.DOUBT)
    if fact.replaces:
        is_vital = old.topic == "health" and nearest.is_easily_misled(model)
        return Learnt(proposal, old, Relation.DOUBT if is_vital else Relation.CHANGES)
    if value_key(old.text) == value_key(fact.text):
        return Learnt(proposal, old)
    before, now = provenance.figures(old.text), provenance.figures(fact.text)
    if before < now:
        return Learnt(proposal, old, Relation.REFINES)
    if not now <= before:
        return Learnt(proposal, old, Relation.DOUBT)
    if reading.say_the_same(old.text, fact.text, ask):
        return Learnt(proposal, old)
    if nearest.is_easily_misled(model) and not reading.contradicts(old.text, fact.text, proposal.evidence, ask):
        return Learnt(proposal)
    return Learnt(proposal, old, Relation.DOUBT)

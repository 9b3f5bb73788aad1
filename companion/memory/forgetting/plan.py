"""Finding all that a forget takes with it. Nothing is changed here."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from itertools import chain, islice

from sqlmodel import col, select

from companion import ids, resources
from companion.errors import InvalidInput
from companion.memory import annotations, artifacts
from companion.memory.claims import checking, graph, ledger
from companion.memory.forgetting.echoes import Secret, cut, numbers_in
from companion.store import messages, records, sessions, spaces
from companion.store.database import Transaction
from companion.store.memory_tables import AnnotationRow, ClaimRow, DigestRow, EntityRow, FollowUpRow, MomentRow
from companion.store.tables import ArtifactRow, MessageRow, NoteRow, SessionRow
from companion.text import tokens, words
from companion.text.sentences import sentences
from companion.values import Found, Going

_MOST_STAYING = 20
# Echoes are traced for the start of an attached file, which is what its turn was shown.
_ATTACHED_CHARACTERS = 10_000


@dataclass
class Plan:
    space_id: int
    reach: list[int] = field(default_factory=list)
    """Its space, and any other that may read it or has recalled from its sessions."""
    messages: list[MessageRow] = field(default_factory=list)
    """To be deleted."""
    cuts: dict[int, list[str]] = field(default_factory=dict)
    """By a message's row, the sentences to be cut out of it."""
    claims: list[ClaimRow] = field(default_factory=list)
    attachments: list[NoteRow] = field(default_factory=list)
    """Copies of files that came with those messages."""
    secret: Secret = field(default_factory=lambda: Secret.of((), (), ()))
    sources: set[int] = field(default_factory=set)
    """The sessions in which it was said. Their artifacts are written anew, since a paraphrase can't be found."""
    touched: set[str] = field(default_factory=set)
    """Every ID that holds it or an echo of it."""
    going: list[Going] = field(default_factory=list)
    staying: list[Found] = field(default_factory=list)

    def loses(self, message_id: int | None, text: str) -> bool:
        gone = self.cuts.get(message_id or 0, ())
        return any(row.id == message_id for row in self.messages) or any(each in text or text in each for each in gone)


def space_of(tx: Transaction, ref: str, space_id: int | None = None) -> int:
    if ids.number("C", ref) is not None:
        return records.by_id(tx, ClaimRow, ref, space_id).space_id
    if ids.parse_session(ref) is None:
        raise InvalidInput(f"{ref[:60]!r} is not the ID of a message (S12.4), a session (S12) or a claim (C31).")
    return sessions.by_id(tx, ref, [space_id] if space_id else None).space_id


def make(tx: Transaction, refs: Sequence[str], *, along: Sequence[str] = (), echoes: bool, evidence: bool) -> Plan:
    """Without `evidence`, a claim's words stay in their messages. Without `echoes`, so do replies that repeat it."""
    plan = Plan(space_of(tx, refs[0]))
    for ref in refs:
        _aim_at(tx, plan, ref, evidence=evidence)
    aimed_at = list(plan.messages)
    for ref in along:
        _aim_at(tx, plan, ref, evidence=evidence)
    plan.reach = _reach(tx, plan)
    _add_attachments(tx, plan)
    if plan.messages or plan.cuts:
        _trace_secret(tx, plan, aimed_at, echoes=echoes)
    _add_derived(tx, plan)
    return plan


def remake(tx: Transaction, session_id: int, refs: Sequence[str], cuts: Mapping[int, Sequence[str]]) -> Plan:
    """From a session's tombstones, which already say which replies echoed it."""
    plan, rows = Plan(tx.get_one(SessionRow, session_id).space_id), [tx.get_one(MessageRow, n) for n in cuts]
    for ref in refs:
        _aim_at(tx, plan, ref, evidence=True)
    for row in (row for row in rows if row.role == "user"):
        _cut(plan, row, cuts[row.id], "words")
    plan.reach = _reach(tx, plan)
    _add_attachments(tx, plan)
    if plan.messages or plan.cuts:
        _trace_secret(tx, plan, list(plan.messages), echoes=False)
    for row in (row for row in rows if row.role != "user"):
        _cut(plan, row, cuts[row.id], "echo")
    _add_derived(tx, plan)
    return plan


def _reach(tx: Transaction, plan: Plan) -> list[int]:
    """A permission may have been withdrawn since, so what replies were shown counts too."""
    query = """SELECT DISTINCT s.space_id FROM sessions s JOIN messages m ON m.session_id = s.id, json_each(m.shown) j
        WHERE s.space_id != ?1 AND j.value LIKE 'S%'
        AND CAST(substr(j.value, 2) AS INTEGER) IN (SELECT id FROM sessions WHERE space_id = ?1)"""
    reach = [plan.space_id]
    for space in reach:  # It grows meanwhile, since a reader's echo may have been read in turn.
        reach += {*spaces.readers(tx, space), *(number for (number,) in tx.sql(query, [space]))}.difference(reach)
    return reach


def _aim_at(tx: Transaction, plan: Plan, ref: str, *, evidence: bool) -> None:
    if ids.number("C", ref) is not None:
        plan.claims.append(claim := records.by_id(tx, ClaimRow, ref))
        for row in ledger.evidence(tx, claim) if evidence else ():
            message = tx.get_one(MessageRow, row.message_id)
            said = [each for each in sentences(message.text) if each in row.text or row.text in each]
            _cut(plan, message, said, "words")
        return
    in_session = select(MessageRow).filter_by(session_id=sessions.by_id(tx, ref).id).order_by(col(MessageRow.number))
    for message in [messages.by_id(tx, ref)] if "." in ref else tx.exec(in_session):
        plan.messages.append(message)
        plan.going.append(Going(message.ref, "message", message.text))
        plan.sources.add(message.session_id)
        plan.touched |= {message.ref, ids.session_id(message.session_id)}


def _add_attachments(tx: Transaction, plan: Plan) -> None:
    """Of those messages, and of their versions that were edited away. An import may have changed a file's ID."""
    versions = "SELECT text FROM messages WHERE session_id = ? AND parent_id IS ? AND role = 'user' AND NOT kept"
    said = [row for row in plan.messages if row.role == "user"]
    texts = [text for row in said for (text,) in [(row.text,), *tx.sql(versions, [row.session_id, row.parent_id])]]
    files = tx.sql("SELECT id, name FROM notes WHERE space_id = ? AND path = ''", [plan.space_id])
    lines = {number: resources.prompt("chat.attached", name=name, id=f"N{number}") for number, name in files}
    for line in dict.fromkeys(line for text in texts for line in text.splitlines()):
        alike = [number for number, own in lines.items() if own.rpartition("(")[0] == line.rpartition("(")[0]]
        for number in [number for number in alike if lines[number] == line] or alike:
            if (note := tx.get_one(NoteRow, number)) not in plan.attachments:
                plan.attachments.append(note)
                plan.going.append(Going(note.ref, "attachment", note.name))
                plan.touched.add(note.ref)


def _cut(plan: Plan, message: MessageRow, gone: Sequence[str], kind: str) -> None:
    new = [each for each in gone if each not in plan.cuts.get(message.id, ())]
    plan.cuts.setdefault(message.id, []).extend(new)
    plan.going += [Going(message.ref, "words" if kind == "words" else "echo", each) for each in new]
    plan.touched |= {message.ref, ids.session_id(message.session_id)}
    plan.sources |= {message.session_id} if kind == "words" else set()


def _trace_secret(tx: Transaction, plan: Plan, aimed_at: Sequence[MessageRow], *, echoes: bool) -> None:
    main = [row for row in aimed_at if row.role == "user"] or aimed_at
    told = [*(s for row in main for s in sentences(row.text)), *(s for gone in plan.cuts.values() for s in gone)]
    told += [s for note in plan.attachments for s in sentences(note.text[:_ATTACHED_CHARACTERS])]
    replied = [s for row in aimed_at if row not in main for s in sentences(row.text)]
    direct: set[str] = {row.ref for row in plan.messages} | {tx.get_one(MessageRow, number).ref for number in plan.cuts}
    first = min([row.epoch for row in plan.messages] + [tx.get_one(MessageRow, n).epoch for n in plan.cuts])
    rough = Secret.of(told, replied, ())
    related = list(
        _sharing_a_term(tx, plan, rough.own | {t for each in replied for t in words.content_terms(each)}, rough.numbers)
    )
    elsewhere: set[str] = set()
    for row in related:
        if row.role == "user" and row.kept:
            rest, gone = cut(row.text, partial(_goes_verbatim, rough, plan.cuts.get(row.id, ())))
            elsewhere.update(words.terms(rest))
            if gone:
                _cut(plan, row, gone, "words")
    plan.secret = Secret.of(told, replied, elsewhere)
    for row in related:  # What was edited away is the same message in other words.
        if row.role == "user" and not row.kept and (gone := cut(row.text, plan.secret.is_echoed)[1]):
            _cut(plan, row, gone, "words")
    if echoes:
        _follow_echoes(tx, plan, [row for row in related if row.role != "user" and row.epoch >= first], direct)
    hints = (row for row in related if row.role == "user" and row.kept and row.id not in plan.cuts)
    touching = (row for row in hints if rough.is_echoed(row.text))
    plan.staying = [
        Found(row.ref, tokens.shorten(row.text, 60), date.fromisoformat(row.local_date))
        for row in islice(chain(_in_other_spaces(tx, plan), touching), _MOST_STAYING)
    ]
    notes = tx.stream("SELECT id, name, text, local_date FROM notes WHERE space_id = ?", [plan.space_id])
    kept = (note for note in notes if f"N{note[0]}" not in plan.touched)
    telling = (note for note in kept if any(_has_mark(plan.secret, each) for each in sentences(note[2])))
    plan.staying += [
        Found(f"N{n}", name, date.fromisoformat(day)) for n, name, _, day in islice(telling, _MOST_STAYING)
    ]


def _in_other_spaces(tx: Transaction, plan: Plan) -> Iterator[MessageRow]:
    """The user said it there too. They are told, and it stays."""
    query = """SELECT m.id, m.text FROM messages m JOIN sessions s ON s.id = m.session_id
        WHERE s.space_id != ? AND m.role = 'user'"""
    return (tx.get_one(MessageRow, n) for n, text in tx.sql(query, [plan.space_id]) if _has_mark(plan.secret, text))


def _goes_verbatim(secret: Secret, chosen: Sequence[str], sentence: str) -> bool:
    return sentence in chosen or secret.is_repeated(sentence)


def _sharing_a_term(
    tx: Transaction, plan: Plan, terms: frozenset[str], numbers: frozenset[str]
) -> Iterator[MessageRow]:
    """From the messages themselves, since the indexes may be behind and leave out abandoned branches."""
    query = """SELECT m.id, m.text || ' ' || m.thinking || ' ' || m.activity FROM messages m
        JOIN sessions s ON s.id = m.session_id WHERE s.space_id IN (SELECT value FROM json_each(?2))
        AND (s.space_id = ?1 OR m.role != 'user') ORDER BY m.epoch, m.id"""
    deleted = {row.id for row in plan.messages}
    for number, text in tx.sql(query, [plan.space_id, json.dumps(plan.reach)]):
        if number not in deleted and not (terms.isdisjoint(words.terms(text)) and numbers.isdisjoint(numbers_in(text))):
            yield tx.get_one(MessageRow, number)


def _follow_echoes(tx: Transaction, plan: Plan, replies: Sequence[MessageRow], direct: set[str]) -> None:
    """In order of time, since a reply that was shown an echo can echo it in turn."""
    for row in replies:
        parent = tx.get(MessageRow, row.parent_id or 0)
        closely = bool(direct.intersection(row.shown) or (parent and parent.ref in direct))
        # A digest may tell of any session, and an imported reply has no record of what it saw.
        saw_it = not row.shown or any(ref in plan.touched or ref.startswith("D") for ref in row.shown)
        goes: Callable[[str], bool] = partial(plan.secret.is_echoed, closely=closely)
        if not (closely or saw_it or ids.session_id(row.session_id) in plan.touched):
            goes = partial(_has_mark, plan.secret)
        if gone := [each for text in (row.text, row.thinking, *row.activity) for each in cut(text, goes)[1]]:
            _cut(plan, row, gone, "echo")


def _has_mark(secret: Secret, sentence: str) -> bool:
    return secret.is_repeated(sentence) or len(secret.marks.intersection(words.terms(sentence))) > 1


def _add_derived(tx: Transaction, plan: Plan) -> None:
    changed = json.dumps([*plan.cuts, *(row.id for row in plan.messages)])
    resting = "SELECT DISTINCT claim_id FROM evidence WHERE message_id IN (SELECT value FROM json_each(?))"
    for claim in (tx.get_one(ClaimRow, number) for (number,) in tx.sql(resting, [changed])):
        if claim not in plan.claims and all(plan.loses(row.message_id, row.text) for row in ledger.evidence(tx, claim)):
            plan.claims.append(claim)
    plan.claims += [claim for claim in _worded_from_it(tx, plan) if claim not in plan.claims]
    plan.going += [Going(c.ref, "claim", graph.sentence(tx.get_one(EntityRow, c.subject_id), c)) for c in plan.claims]
    for moment in tx.exec(select(MomentRow).where(col(MomentRow.space_id).in_(plan.reach))):
        if plan.loses(moment.message_id, moment.text):
            plan.going.append(Going(moment.ref, "core memory", moment.text))
    for row in tx.exec(select(FollowUpRow).where(col(FollowUpRow.space_id).in_(plan.reach))):
        from_artifact = not row.message_id and (row.session_id in plan.sources or plan.secret.is_echoed(row.text))
        if from_artifact or plan.loses(row.message_id, row.text):
            plan.going.append(Going(row.ref, "follow-up", row.text))
    for note in tx.exec(select(AnnotationRow).where(col(AnnotationRow.space_id).in_(plan.reach))):
        retells = note.family == annotations.AUDIT and note.session_id in plan.sources
        if (
            retells
            or plan.touched.intersection(annotations.cited(note))
            or plan.secret.is_echoed(f"{note.text} {note.disputes}")
        ):
            plan.going.append(Going(note.ref, "annotation", note.text))
    for artifact in artifacts_of(tx, plan.reach):
        ref = ids.session_id(artifact.session_id)
        if artifact.current and artifact.session_id in plan.sources:
            plan.going.append(Going(ref, "artifact", artifact.title))
        elif artifact.current:
            said = cut(f"{artifact.title}\n{artifacts.prose(artifact)}", plan.secret.is_echoed)[1]
            plan.going += [Going(ref, "echo", each) for each in said]
    for digest in tx.exec(select(DigestRow).where(col(DigestRow.space_id).in_(plan.reach))):
        if said := cut(digest.text, plan.secret.is_echoed)[1]:
            plan.going.append(Going(digest.period, "digest", " ".join(said)))
    plan.touched |= {each.id for each in plan.going}


def _worded_from_it(tx: Transaction, plan: Plan) -> Iterator[ClaimRow]:
    """A model's sentence may take a name from the message next to its evidence, or a detail from one of several."""
    query = """SELECT DISTINCT e.claim_id FROM evidence e JOIN messages m ON m.id = e.message_id
        WHERE m.session_id IN (SELECT value FROM json_each(?))"""
    for (number,) in tx.sql(query, [json.dumps(list(plan.sources))]):
        claim = tx.get_one(ClaimRow, number)
        if plan.secret.own.intersection(words.terms(" ".join(checking.particulars(f"… {claim.object}")))):
            yield claim


def artifacts_of(tx: Transaction, space_ids: Sequence[int]) -> list[ArtifactRow]:
    in_space = select(SessionRow.id).where(col(SessionRow.space_id).in_(space_ids))
    return list(tx.exec(select(ArtifactRow).where(col(ArtifactRow.session_id).in_(in_space))))

"""Following what is forgotten through the other messages: the user's, which are offered, and the replies."""

import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date
from itertools import pairwise

from companion.forgetting import queries
from companion.forgetting.echoes import Forgotten, Setting
from companion.forgetting.plan import Plan
from companion.index import vectors
from companion.store.database import Transaction
from companion.store.tables import MessageRow, NoteRow
from companion.text import parts, tokens, words
from companion.text.sentences import sentences
from companion.values import Found

# Echoes are traced for the start of an attached file, and for the parts of it that replies cite.
_ATTACHED_CHARACTERS = 10_000
_OFFERED_TOKENS = 60


def learn_what_goes(tx: Transaction, plan: Plan) -> None:
    """Where the user's words go, the replies among them only go along. Otherwise the replies are the point."""
    aimed_at = [row for row in plan.messages.values() if row.role == "user"] or list(plan.messages.values())
    told = [sentence for row in aimed_at for sentence in sentences(row.text)]
    told += [sentence for gone in plan.cuts.values() for sentence in gone]
    told += [each for note in plan.attachments.values() for each in sentences(_likely_retold(tx, note))]
    rough, elsewhere = Forgotten(told), set[str]()
    for each in queries.said(tx, "user"):
        stays = each.space_id == plan.space_id and each.kept and each.id not in plan.messages
        if stays and rough.may_be_in(each.text):
            others = (s for s in sentences(each.text) if not (plan.loses(each.id, s) or rough.is_held_by(s)))
            elsewhere.update(words.terms(" ".join(others)))
    meanings = vectors.of_messages(tx, [*(row.id for row in aimed_at), *plan.cuts])
    plan.forgotten = Forgotten(told, elsewhere, meanings)


def through_own_words(tx: Transaction, plan: Plan) -> None:
    """Earlier versions of it go, and so do requests to forget it. Anything else of the user's is only offered."""
    forgotten = plan.forgotten
    aimed_at = [*plan.messages.values(), *(tx.get_one(MessageRow, number) for number in plan.cuts)]
    for version in (version for row in aimed_at for version in queries.edited_away(tx, row)):
        plan.cut_words(version, list(filter(forgotten.is_reworded_by, sentences(version.text))))
    for reply in queries.replies_by_code(tx, plan.space_id):
        request = tx.get(MessageRow, reply.parent_id or 0)
        asked = [request, reply] if request and request.role == "user" else [reply]
        quotes_it = any(f"({row.ref})" in reply.text for row in aimed_at)
        if quotes_it or any(forgotten.is_held_by(each) for row in asked for each in sentences(row.text)):
            for row in asked:
                plan.delete(row)
    for each in queries.said(tx, "user"):
        if each.id not in plan.messages and forgotten.may_be_in(each.text):
            test = forgotten.is_touched_by if each.space_id == plan.space_id else forgotten.is_held_by
            if touching := [s for s in sentences(each.text) if not plan.loses(each.id, s) and test(s)]:
                _offer(plan, tx.get_one(MessageRow, each.id), touching, may_cut=each.space_id == plan.space_id)
    for number, name, text, day in queries.notes(tx, plan.space_id):
        is_suspect = number not in plan.attachments and forgotten.may_be_in(text)
        if is_suspect and any(map(forgotten.is_held_by, sentences(text))):
            plan.staying.append(Found(f"N{number}", name, date.fromisoformat(day)))
            plan.apart.append(f"N{number}")


def through_replies(tx: Transaction, plan: Plan, is_wanted: Callable[[str], bool] = lambda _: True) -> None:
    """In order of time, since a reply that was shown an echo can echo it in turn. `is_wanted` is given a UUID."""
    direct = {*plan.messages, *plan.cuts}
    first = min(tx.get_one(MessageRow, number).epoch for number in direct)
    same_chats = queries.sessions_of_same_chats(tx, plan.sources)
    for each in queries.said(tx, "assistant", first):
        shown = json.loads(each.shown)
        # An imported reply has no record of its prompt, but it saw its own chat. A digest may tell of any session.
        saw_it = any(ref in plan.touched or ref.startswith("D") for ref in shown) or each.session_id in same_chats
        if saw_it and each.space_id in plan.reach and each.id not in plan.messages and is_wanted(each.uuid):
            reply = tx.get_one(MessageRow, each.id)
            plan.cut_echoes(reply, list(_echoes_in(tx, plan, reply, is_answer=each.parent_id in direct)))


def _likely_retold(tx: Transaction, note: NoteRow) -> str:
    cited = queries.parts_cited(tx, note.ref)
    later = (part.text for part in parts.of(note.name, note.text) if f"{note.ref}.{part.number}" in cited)
    texts = [note.text[:_ATTACHED_CHARACTERS], *later]
    return "\n".join(map(parts.unwrapped, texts) if parts.has_pages(note.text) else texts)


def _offer(plan: Plan, message: MessageRow, touching: list[str], *, may_cut: bool) -> None:
    if may_cut and message.ref in plan.choices.also:
        plan.cut_words(message, touching)
    else:
        text = tokens.shorten(" ".join(touching), _OFFERED_TOKENS)
        plan.staying.append(Found(message.ref, text, date.fromisoformat(message.local_date)))
    if not may_cut:
        plan.apart.append(message.ref)


def _echoes_in(tx: Transaction, plan: Plan, reply: MessageRow, *, is_answer: bool) -> Iterator[str]:
    asked = tx.get(MessageRow, reply.parent_id or 0)
    question = [] if asked is None else [each for each in sentences(asked.text) if not plan.loses(asked.id, each)]
    prompted = set(words.terms(" ".join(each for each in question if not plan.forgotten.is_held_by(each))))
    pairs = pairwise(sentences(reply.text))
    goes_on = {
        then for first, then in pairs if words.has_cue(first, "addresses") and words.has_cue(then, "points_back")
    }
    setting = Setting(is_answer, prompted=prompted, goes_on=goes_on, meanings=vectors.of_messages(tx, [reply.id]))
    yield from (each for each in sentences(reply.text) if plan.forgotten.is_retold_by(each, setting))
    # Thoughts and searches are about the user, without speaking to them.
    workings, about_user = sentences("\n".join([reply.thinking, *reply.activity])), replace(setting, is_about_user=True)
    yield from (each for each in workings if plan.forgotten.is_retold_by(each, about_user))

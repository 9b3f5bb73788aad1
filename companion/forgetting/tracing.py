"""Following what is forgotten through the other messages: the user's, which are offered, and the replies."""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from companion.forgetting import queries
from companion.forgetting.echoes import Forgotten, Setting
from companion.forgetting.plan import Plan
from companion.index import vectors
from companion.store import attachments
from companion.store.database import Transaction
from companion.store.tables import MessageRow, NoteRow
from companion.store.tombstones import GAP
from companion.text import attached, calls, parts, tokens, words
from companion.text.sentences import sentences

_OFFERED_TOKENS, _LANGUAGE_SAMPLE = 60, 2000


def learn_what_goes(tx: Transaction, plan: Plan) -> None:
    """Where the user's words go, the replies among them only go along. Otherwise the replies are the point."""
    aimed_at = [row for row in plan.messages.values() if row.role == "user"] or list(plan.messages.values())
    told = [sentence for row in aimed_at for sentence in sentences(attached.words_of(row.text))]
    told += [sentence for gone in plan.cuts.values() for sentence in gone]
    for note in plan.attachments.values():
        told += [note.name, *sentences(parts.unwrapped(note.text) if parts.has_pages(note.text) else note.text)]
    plan.forgotten = Forgotten(told, vectors.of_messages(tx, [*(row.id for row in aimed_at), *plan.cuts]))
    _discount_what_stays(tx, plan, plan.forgotten)


def through_files(tx: Transaction, plan: Plan) -> None:
    """A reply that was written from a file goes whole: a summary, a sum or a translation needn't share its words."""
    files = {note.ref: note for note in plan.attachments.values()}
    senders = {row.id for note in files.values() for row in attachments.holders(tx, note.uuid)}
    senders |= {row.id for row in plan.messages.values() if row.attachments or _led_outside(tx, row)}
    for each in queries.said(tx, "assistant") if senders or files else ():
        seen = [files[ref] for ref in json.loads(each.shown) if ref in files]
        if (seen or each.parent_id in senders) and _is_open_to(plan, each):
            reply = tx.get_one(MessageRow, each.id)
            if each.parent_id in senders or any(_may_draw_on(tx, plan, reply, note) for note in seen):
                plan.blank(reply)
    # What those replies read out of the file may have been passed on. They may also repeat what the user said.
    deleted = [row for row in plan.messages.values() if row.role != "user" and senders]
    if retold := [each for reply in (*deleted, *plan.blanked.values()) for each in sentences(reply.text)]:
        _discount_what_stays(tx, plan, Forgotten(retold))
        plan.forgotten.add_retold(retold)


def _led_outside(tx: Transaction, message: MessageRow) -> bool:
    """Then its reply holds what was sent for it, in the model's own words, and what came back."""
    return any(calls.servers_in(activity) for activity in queries.activity_of_replies(tx, message.id))


def _discount_what_stays(tx: Transaction, plan: Plan, near: Forgotten) -> None:
    """Only the user's messages that share anything with `near` are read."""
    for each in queries.said(tx, "user"):
        if each.space_id == plan.space_id and each.kept and each.id not in plan.messages and near.may_be_in(each.text):
            for sentence in sentences(each.text):
                if not (plan.loses(each.id, sentence) or plan.forgotten.is_held_by(sentence)):
                    plan.forgotten.was_said_elsewhere(sentence)


def _may_draw_on(tx: Transaction, plan: Plan, reply: MessageRow, note: NoteRow) -> bool:
    """A later reply that had the file in its prompt stays only where words can show that it is about something else."""
    languages = {words.language(text[:_LANGUAGE_SAMPLE]) for text in (reply.text, note.text)} - {None}
    if queries.has_picture(tx, note.id) or note.ref in reply.used or len(languages) > 1:
        return True
    return plan.forgotten.leaves_a_mark_on(f"{reply.text}\n{reply.thinking}")


def _is_open_to(plan: Plan, reply: queries.Said) -> bool:
    is_gone = reply.id in plan.messages or reply.id in plan.blanked or reply.text == GAP
    return reply.space_id in plan.reach and not is_gone and (plan.copy is None or plan.copy.is_unseen(reply.uuid))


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
            if touching := [
                s for s in sentences(attached.words_of(each.text)) if not plan.loses(each.id, s) and test(s)
            ]:
                _offer(plan, tx.get_one(MessageRow, each.id), touching, may_cut=each.space_id == plan.space_id)
    for number, name, text, day in queries.notes(tx, plan.space_id):
        is_decided = number in plan.attachments or any(each.id == f"N{number}" for each in plan.staying)
        is_suspect = not is_decided and forgotten.may_be_in(text)
        if is_suspect and any(map(forgotten.is_held_by, sentences(text))):
            plan.offer(f"N{number}", name, day)
            plan.apart.append(f"N{number}")


def through_replies(tx: Transaction, plan: Plan) -> None:
    """In order of time, since a reply that was shown an echo can echo it in turn."""
    direct = {*plan.messages, *plan.cuts}
    times = [tx.get_one(MessageRow, number).epoch for number in (*direct, *plan.blanked)]
    same_chats = queries.sessions_of_same_chats(tx, plan.sources)
    for each in queries.said(tx, "assistant", min([*times, *(note.epoch for note in plan.attachments.values())])):
        shown = json.loads(each.shown)
        # An imported reply has no record of its prompt, but it saw its own chat. A digest may tell of any session.
        saw_it = any(ref in plan.touched or ref.startswith("D") for ref in shown) or each.session_id in same_chats
        if saw_it and _is_open_to(plan, each):
            reply = tx.get_one(MessageRow, each.id)
            plan.cut_echoes(reply, list(_echoes_in(tx, plan, reply, is_answer=each.parent_id in direct)))


def _offer(plan: Plan, message: MessageRow, touching: list[str], *, may_cut: bool) -> None:
    if may_cut and message.ref in plan.choices.also:
        plan.cut_words(message, touching)
    else:
        plan.offer(message.ref, tokens.shorten(" ".join(touching), _OFFERED_TOKENS), message.local_date)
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

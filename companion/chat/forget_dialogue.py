"""Forgetting from the chat. Code asks for confirmation and acts on it, so no model can agree for the user."""

import json
from contextlib import suppress

from companion import resources
from companion.case import lookup
from companion.case.access import Situation
from companion.chat import orders
from companion.errors import NotFound
from companion.memory.forgetting import forget
from companion.runtime import Runtime
from companion.store import messages, register, state
from companion.store.tables import MessageRow, SessionRow
from companion.text import tokens, words
from companion.values import OUT_OF_REACH

_MOST_OFFERED = 3


def reply_to(rt: Runtime, space_id: int, message: MessageRow) -> tuple[MessageRow, bool] | None:
    """The stored reply, and whether it awaits a yes. None if this message is an ordinary one."""
    key = f"forget asked {space_id}"
    with rt.db.read() as tx:
        asked = json.loads(state.get(tx, key) or "null")
    if asked and asked["reply"] == message.parent_id:
        if words.has_cue(message.text, "agrees"):
            with suppress(NotFound):  # It has been forgotten in another window meanwhile.
                forget.forget(rt, asked["targets"], along=asked["dialogue"])
            away = map(OUT_OF_REACH.format, register.out_of_reach(rt.home, rt.settings.current()).values())
            return _say(rt, message, " ".join([resources.prompt("forget.done"), *away])), False
        if words.has_cue(message.text, "declines"):
            return _say(rt, message, resources.prompt("forget.kept")), False
    subject = words.verbatim_after_cue(message.text, "forget") if len(message.text) < 300 else None
    if subject is None:
        return None
    if not (targets := _targets(rt, space_id, message, subject)):
        return _say(rt, message, resources.prompt("forget.nothing")), False
    reply = _say(rt, message, _question(rt, targets))
    with rt.db.write() as tx:
        refs = {"targets": [row.ref for row in targets], "dialogue": [message.ref, reply.ref]}
        state.put(tx, key, json.dumps({"reply": reply.id, **refs}))
    return reply, True


def _targets(rt: Runtime, space_id: int, message: MessageRow, subject: str) -> list[MessageRow]:
    if not words.content_words(subject):
        with rt.db.read() as tx:
            return orders.said_before(tx, message)
    refs = lookup.stating(rt, subject, Situation(space_id, 1000, asking=message.ref, alone=True))
    with rt.db.read() as tx:
        rows = [messages.by_id(tx, ref) for ref in refs]
    return [row for row in rows if not words.has_cue(row.text, "forget")][:_MOST_OFFERED]


def _question(rt: Runtime, targets: list[MessageRow]) -> str:
    going = forget.preview(rt, [row.ref for row in targets]).going
    own = [(row.ref, row.text) for row in targets] + [(each.id, each.text) for each in going if each.kind == "words"]
    quoted = "\n\n".join(f"> {' '.join(tokens.shorten(text, 80).split())} ({ref})" for ref, text in own)
    more = len({each.id for each in going}) > len({ref for ref, _ in own})
    return resources.prompt("forget.ask", quoted=quoted, more=f"{resources.prompt('forget.more')} " * more)


def _say(rt: Runtime, message: MessageRow, text: str) -> MessageRow:
    with rt.db.write() as tx:
        return messages.append(tx, tx.get_one(SessionRow, message.session_id), "assistant", text, rt.clock())

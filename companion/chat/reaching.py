"""What a turn gets from outside: the pages that the message links to, and the requests that the model chooses.

A page is stored as a file that came with the message. So it is cited, recalled, held back and forgotten as one.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from companion import ids, resources
from companion.actions.action import Outcome
from companion.chat.acting import Acting, asker
from companion.chat.prompt import hot_window
from companion.chat.prompt.assembly import Prompt
from companion.connections import approvals, links, offers, requests
from companion.connections.offers import Offer
from companion.connections.requests import Answer, Requesting
from companion.documents import attaching
from companion.documents.files import File
from companion.errors import BadReply, ConnectionFailed, NotApproved
from companion.llm.replies import structured
from companion.llm.requests import MESSAGE_OVERHEAD, Request
from companion.store import attachments
from companion.store.tables import LIVED, MessageRow
from companion.text import calls, pasted, tokens, words
from companion.text.quoting import inert, one_line
from companion.values import Approval, Delta

_NO_TOOL = "No tool"
_READ_TOKENS, _REPEATED_TOKENS = 200, 60


def read_links(acting: Acting) -> list[File]:
    """The pages that are new to the message. Of any other link, the user and the model are told that it wasn't read."""
    message, hear = acting.asking.message, acting.reply.hear
    found = links.found_in(message.text) if message.origin == LIVED else []
    held = {each.get("written") for each in message.attachments}
    read: dict[str, File] = {}
    own = [each for each in found if each.is_own]
    wanted = [each for each in own[: links.MOST_IN_A_MESSAGE] if each.written not in held]
    for link in wanted:
        try:
            read[link.written] = _read_link(acting, link.address)
        except ConnectionFailed as problem:
            hear(Delta("activity", f"Didn't read {tokens.shorten(link.written, _REPEATED_TOKENS)}. {problem}"))
    if len(own) > links.MOST_IN_A_MESSAGE:
        hear(Delta("activity", f"Left out the links after the first {links.MOST_IN_A_MESSAGE}"))
    if len(own) < len(found) and acting.asking.rt.settings.current().read_links != "never":
        hear(Delta("activity", "Didn't open links in pasted text. To have one read, send it by itself"))
    if unread := [each.written for each in own if each.written not in held and each.written not in read]:
        named = one_line(tokens.shorten(", ".join(unread), _REPEATED_TOKENS))
        acting.note = resources.prompt("connections.unread", links=named)
    return [_keep(acting, page, written) for written, page in read.items()]


def without_links(message: MessageRow) -> str:
    """With a host for each link that was read, since its other words aren't the user's. Links alone leave nothing."""
    read = sorted((each for each in message.attachments if each.get("written")), key=lambda each: -len(each["written"]))
    text = bare = message.text
    for each in read:
        text = text.replace(each["written"], urlsplit(each["address"]).hostname or "")
        bare = bare.replace(each["written"], "")
    return text if bare.strip() or not read else ""


def has_others_text(acting: Acting, prompt: Prompt, but: str | None = None) -> bool:
    """Whether the prompt has a paste, a document, or a reply that was written from the outside, except from `but`."""
    hot = prompt.around.hot
    said = [acting.asking.message, *(row for row in hot if row.role == "user")]
    return (
        acting.asking.has_others_text
        or any(pasted.typed(row.text).split() != row.text.split() for row in said)
        or bool(prompt.around.files.shown)
        or prompt.guidance == "passages"
        or any(map(ids.parse_note, acting.reply.sources))
        or any(calls.servers_in(row.activity) - {but} for row in hot)
    )


def request(acting: Acting, offer: Offer, arguments: Mapping[str, Any], room: int, *, is_exposed: bool) -> str:
    """What the model is told of it, in `room` tokens. After the user has refused once, they aren't asked again."""
    asking, reply = acting.asking, acting.reply
    if reply.was_refused or not asking.typed:
        return resources.prompt("connections.not_sent", why=resources.prompt("connections.not_allowed"))
    try:
        answer = Requesting(asking.rt, reply.hear, asking.cancel, acting.around.private, is_exposed).send(
            offer, arguments
        )
    except NotApproved:
        reply.was_refused = True
        return resources.prompt("connections.not_sent", why=resources.prompt("connections.not_allowed"))
    except ConnectionFailed as problem:
        answer = Answer(resources.prompt("connections.not_sent", why=one_line(str(problem))))
    acting.asking = replace(asking, has_others_text=True)  # Even a failure may quote where a page redirected to.
    pages = [_keep(acting, page, "") for page in answer.pages]
    stored = [page for page in pages if page.ref]
    quoted = tuple((page.ref, f"{page.name} {tokens.shorten(page.text, room // len(pages))}") for page in stored)
    reply.looked_up(Outcome("found", "", sources=tuple(page.ref for page in stored), quoted=quoted))
    return inert(requests.for_the_model(replace(answer, pages=pages), room))


def guide(acting: Acting, prompt: Prompt) -> Prompt:
    """For a model that wasn't given the tools. It is asked which one the message needs, and then for its arguments."""
    around, frame = prompt.around, prompt.frame
    offer = _needed(acting, prompt)
    # Asked after the reply what the message wants, the model would have a page or a result in view.
    acting.is_decided |= bool(offer) or any(map(attachments.is_page, acting.asking.message.attachments))
    if not offer:
        return prompt
    try:
        arguments = _arguments(acting, offer)
    except BadReply:
        acting.reply.hear(Delta("activity", f"Didn't use {offer.key}. The model couldn't say what to send."))
        return prompt
    is_exposed = has_others_text(acting, prompt, but=offer.server)
    result = request(acting, offer, arguments, frame.budget.page, is_exposed=is_exposed)
    repeated = inert(tokens.shorten(prompt.words, _REPEATED_TOKENS))
    told = resources.prompt("connections.result", name=offer.name, result=result, words=repeated)
    prompt = replace(prompt, around=replace(around, carried_out=told), guidance="")
    excess = Request("", prompt.lines, 0, frame.tools).tokens - (frame.budget.window - frame.budget.reply)
    hot_tokens = sum(row.tokens + MESSAGE_OVERHEAD for row in around.hot)
    return prompt.with_hot(hot_window.within(around.hot, hot_tokens - excess)) if excess > 0 else prompt


def _needed(acting: Acting, prompt: Prompt) -> Offer | None:
    frame, typed, named = prompt.frame, acting.asking.typed, offers.for_guiding(prompt.frame.offers)
    has_its_own_material = bool(prompt.around.files.own or prompt.around.files.too_long or acting.note)
    is_given = any(tool["function"]["name"] in named for tool in frame.tools)
    if not (named and typed) or is_given or has_its_own_material or words.is_small_talk(typed):
        return None
    listed = offers.listed(frame.offers, frame.budget)
    question = resources.prompt(
        "connections.choose",
        tools="" if listed in frame.system.offers else listed,
        text=_said(acting),
        names=", ".join(f'"{name}"' for name in named),
    )
    with suppress(BadReply):
        ask = asker(acting.asking.rt, acting.around, acting.asking.cancel)
        return named.get(structured.choose(ask, question.strip(), [_NO_TOOL, *named]))
    return None


def _arguments(acting: Acting, offer: Offer) -> dict[str, Any]:
    shape = offer.tool.parameters
    if not (fields := shape["properties"]):
        return {}
    about = "\n".join(
        one_line(
            f"- {name}{'' if name in shape['required'] else ' (optional)'}: {each.get('description', each['type'])}"
        )
        for name, each in fields.items()
    )
    question = resources.prompt(
        "connections.arguments" if offer.server else "connections.query",
        name=offer.name,
        fields=tokens.shorten(about, acting.around.frame.budget.page),
        text=_said(acting),
        dateline=acting.around.dateline,
    )
    given = asker(acting.asking.rt, acting.around, acting.asking.cancel)(question, shape)
    return {
        name: value for name, value in given.items() if name in shape["required"] or (name in fields and value != "")
    }


def _said(acting: Acting) -> str:
    return one_line(tokens.shorten(acting.asking.typed, _READ_TOKENS))


def _read_link(acting: Acting, address: str) -> File:
    rt, cancel = acting.asking.rt, acting.asking.cancel
    if (wish := rt.settings.current().read_links) == "never":
        raise NotApproved("Reading links is turned off.")
    from companion.connections import addresses, pages

    url = addresses.parse(address)
    host = url.raw_host.decode()
    if wish == "ask":
        always = None if acting.around.private else partial(rt.settings.update, read_links="always")
        approval = Approval("link", "Read this link?", host, str(url), "Always read my links")
        approvals.require(rt, approval, cancel, always)
    acting.reply.hear(Delta("waiting", f"Reading {host}"))
    return pages.read(url, cancel, is_users_own=True)


def _keep(acting: Acting, page: File, written: str) -> File:
    """`written` is the link as the message has it, and empty for a page that the model found."""
    if acting.around.private:
        return page
    rt, message = acting.asking.rt, acting.asking.message
    with rt.db.write() as tx:
        (link,) = attaching.store(rt, tx, acting.asking.space_id, [page])
        row = tx.get_one(MessageRow, message.id)
        if not _has(row.attachments, link["uuid"], written):
            row.attachments = [*row.attachments, link | {"address": page.address, "written": written}]
        message.attachments = row.attachments
        return replace(page, ref=f"N{attachments.row_of(tx, link['uuid'])}")


def _has(held: Sequence[attachments.Link], uuid: str, written: str) -> bool:
    return any(each["uuid"] == uuid and each.get("written") == written for each in held)

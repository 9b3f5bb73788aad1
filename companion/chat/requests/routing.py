"""Messages that code answers in the model's place, since a reply must never claim what wasn't done.

Asking the model what a message wants takes seconds, so it is asked only where words or meaning hint at a request.
"""

from functools import partial

from companion import resources
from companion.cancel import Cancel
from companion.case.stages.need import Need
from companion.chat.prompt.assembly import Surroundings
from companion.chat.requests import forget_dialogue
from companion.chat.requests.answer import Answer
from companion.chat.requests.reminders import noticing
from companion.jobs.questions import Ask
from companion.llm.priority import Priority
from companion.llm.replies import structured
from companion.llm.replies.stream import Listener
from companion.llm.requests import Json, Line, Request
from companion.runtime import Runtime
from companion.store.tables import MessageRow
from companion.text import words
from companion.values import Delta

_ANSWER_TOKENS = 120
# How like the examples of a request a message has to be, by meaning. A list changes nothing, so it is given
# without asking the model, on a closer likeness.
_LIKENESS = {"forget": 0.45, "remind": 0.45, "list": 0.65}


def answer(
    rt: Runtime, message: MessageRow, around: Surroundings, need: Need, listen: Listener, cancel: Cancel
) -> Answer | None:
    """None for an ordinary message."""
    space_id, ask = around.situation.space_id, asker(rt, around, cancel)
    question = forget_dialogue.take_question(rt, space_id)
    if question and (answered := forget_dialogue.answer_to(rt, question, message, ask)):
        return answered
    if about_reminders := noticing.answer(rt, space_id, message, around.hot, ask, partial(_is_like, need)):
        return about_reminders
    subject = forget_dialogue.subject_by_phrase(message)
    if subject is None and (words.has_cue(need.text, "may_forget") or _is_like(need, "forget")):
        subject = forget_dialogue.subject_by_model(message, ask)
    if subject is not None:
        return forget_dialogue.propose(rt, space_id, message, subject)
    if question:
        listen(Delta("activity", resources.prompt("forget.lapsed")))
    return None


def _is_like(need: Need, request: str) -> bool:
    meaning = need.meaning
    if meaning is None or need.is_foreign:
        return False
    return meaning.profile.likeness_to(request, meaning.vector) >= _LIKENESS[request]


def asker(rt: Runtime, around: Surroundings, cancel: Cancel) -> Ask:
    """Its questions extend the chat's prompt, so that the server's cache of that survives."""
    frame = around.frame

    def ask(instruction: str, shape: Json) -> Json:
        lines = (frame.system.line, *around.hot_lines, Line("user", instruction))
        request = Request(frame.model, lines, _ANSWER_TOKENS, frame.tools, shape, {"temperature": 0})
        return structured.parse(rt.gate.complete(request, Priority.TURN, cancel), shape)

    return ask

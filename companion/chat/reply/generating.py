"""Getting the reply from the model, with a bounded number of tool calls that always ends in words."""

from contextlib import nullcontext
from dataclasses import replace

from companion.actions import native
from companion.case.build import Case
from companion.chat import reaching
from companion.chat.acting import Acting
from companion.chat.prompt import hot_window
from companion.chat.prompt.assembly import Prompt
from companion.chat.reply import never_told
from companion.chat.reply.calling import Calls
from companion.chat.reply.parroting import (
    EchoedReminderError,
    watching_for,
    without_an_aside,
    without_opening,
    without_the_frame,
)
from companion.errors import BadReply
from companion.llm import waiting
from companion.llm.priority import Priority
from companion.llm.requests import Completion, Line, Request
from companion.runtime import Runtime
from companion.values import Delta

# A reply may outgrow its share where the window has room, but a model in a loop is stopped.
_LONGEST_REPLY_SHARES = 4
_SMALLEST_PAGE = 100
# Less than this before a garbled call only announces it: "Let me look that up."
_AN_ANSWER_CHARACTERS, _A_WHOLE_ANSWER_CHARACTERS = 100, 300
# A question that memory answers has one right answer, and at its usual temperature a small model strays from it.
_FACTUAL = {"temperature": 0.2}


def request_for(rt: Runtime, prompt: Prompt) -> Request:
    frame = prompt.frame
    longest = frame.budget.reply * _LONGEST_REPLY_SHARES
    return Request(
        frame.model,
        prompt.lines,
        longest,
        frame.tools,
        think=rt.settings.current().thinking,
        private=prompt.around.private,
    )


def infer(rt: Runtime, prompt: Prompt, acting: Acting, case: Case | None) -> Completion:
    prompt = reaching.guide(acting, prompt)
    frame, reply, cancel = prompt.frame, acting.reply, acting.asking.cancel
    request = replace(request_for(rt, prompt), sampling=_sampling(rt, factual=case is not None and case.is_factual))
    names = ", ".join(each.file.name for each in prompt.around.files.own if each.is_verbatim or each.pictures)
    waiting.load(rt, request, reply.hear, cancel)
    waiting.read_in(rt, request, f"Reading {names or 'my memory first'}", reply.hear, cancel)
    if prompt.needs_a_look_up and never_told.has_no_answer(rt, prompt, cancel):
        reply.hear(Delta("activity", "Found no answer in memory"))
        prompt = replace(prompt, guidance="perhaps_general" if case and case.need.may_be_general else "never_told")
        reply.was_asked(prompt)
        request = replace(request, lines=prompt.lines)
    calls = Calls(acting, prompt)
    while True:
        try:
            with (
                without_the_frame(reply.hear) as framed,
                watching_for(prompt.reminder, framed) as watched,
                without_opening(prompt.around.dateline, watched) as dated,
                without_an_aside(dated) if frame.is_small else nullcontext(dated) as hear,
            ):
                completion = rt.gate.complete(request, Priority.TURN, cancel, hear)
        except EchoedReminderError:
            prompt = replace(prompt, guidance="")
            request = _fitted(request, prompt, calls.steps) if calls.steps else replace(request, lines=prompt.lines)
            continue
        if not request.tools or _has_answered(completion) or not (completion.calls or _lost_its_call(completion)):
            break
        if completion.text.strip():
            reply.hear(Delta("text", "\n\n"))
        page = min(frame.budget.page, frame.budget.window - frame.budget.reply - _bare(prompt, request) - 150)
        if page >= _SMALLEST_PAGE and calls.run(completion.calls, page):
            request = _fitted(request, prompt, calls.steps)
        else:
            request = replace(request, tools=())  # It costs the cached prefix, so it is the last resort.
        if reply.by_code:
            return completion
    calls.finish()
    if not reply.text.strip():
        raise BadReply(f"{frame.model} gave an empty reply. Try again, or choose another model.")
    if not reply.by_code:
        acting.after_reply(prompt)
    return completion


def _sampling(rt: Runtime, *, factual: bool) -> dict[str, float]:
    if (chosen := rt.settings.current().temperature) is not None:
        return {"temperature": chosen}
    return _FACTUAL if factual else {}


def _has_answered(completion: Completion) -> bool:
    """A search that follows a whole answer would only bring that answer twice."""
    only_looks_back = all(call.name in native.LOOKING_BACK for call in completion.calls)
    return only_looks_back and len(completion.text) >= _A_WHOLE_ANSWER_CHARACTERS


def _lost_its_call(completion: Completion) -> bool:
    """Ollama swallows a call that it can't parse, or lets it through as text. Either way no answer came."""
    said = completion.text.strip()
    return not said or (completion.garbled_call and len(said) < _AN_ANSWER_CHARACTERS)


def _bare(prompt: Prompt, request: Request) -> int:
    return replace(request, lines=prompt.with_hot(()).lines).tokens


def _fitted(request: Request, prompt: Prompt, steps: list[tuple[Line, Line]]) -> Request:
    """The newest result always fits. Older results make way first, and then the hot window."""
    budget = prompt.frame.budget
    limit = budget.window - budget.reply
    for dropped in range(len(steps)):
        extra = tuple(line for step in steps[dropped:] for line in step)
        if (fitted := replace(request, lines=(*prompt.lines, *extra))).tokens <= limit:
            return fitted
    room = limit - _bare(prompt, request) - sum(line.tokens for line in steps[-1])
    room -= sum(each.tokens for some in prompt.around.files.earlier.values() for each in some)
    shorter = prompt.with_hot(hot_window.within(prompt.around.hot, room))
    return replace(request, lines=(*shorter.lines, *steps[-1]))

"""What a message wants, decided once: by a plain order, by the model's tool calls, or by a guided question."""

import re
from contextlib import suppress
from dataclasses import dataclass

from companion import resources
from companion.actions import choosing, forget, guided, resemblance, set_reminder, shortcuts
from companion.actions.action import Asking, Outcome, Refused
from companion.agenda import queries
from companion.cancel import Cancel
from companion.case.stages.need import Need
from companion.chat.prompt.assembly import Prompt, Surroundings
from companion.chat.reply.collecting import Reply
from companion.errors import ModelError
from companion.jobs.questions import Ask
from companion.llm.priority import Priority
from companion.llm.replies import structured
from companion.llm.requests import Json, Line, Request
from companion.runtime import Runtime
from companion.store.tables import LIVED, MessageRow
from companion.text import pasted, words
from companion.text.phrasebook import Phrasebook
from companion.text.quoting import inert
from companion.text.sentences import is_question, sentences
from companion.values import Delta

_ANSWER_TOKENS = 200
# From this likeness to an example of a request, the guided question comes before the reply. Otherwise it follows it.
_ALIKE = 0.35
_LANGUAGE_SAMPLE = 200
_GROUPING = re.compile(r"(?<=\d)[, ](?=\d{3})")


@dataclass
class Acting:
    asking: Asking
    around: Surroundings
    reply: Reply
    is_decided: bool = False
    is_news: bool = False
    note: str = ""
    """For the model that goes on to reply: what code has done or worked out."""
    worked_out: str = ""
    """A calculation with its result, which the reply has to give."""

    @classmethod
    def of(cls, rt: Runtime, message: MessageRow, around: Surroundings, reply: Reply, cancel: Cancel) -> "Acting":
        typed = pasted.typed(message.text) if message.origin == LIVED else ""
        earlier = " ".join(row.text[:_LANGUAGE_SAMPLE] for row in around.hot[-6:] if row.role == "user")
        language = words.language(typed) or words.language(f"{earlier} {typed}")
        say = Phrasebook.for_language(language.code if language else "en")
        asking = Asking(rt, around.situation, message, typed, around.hot, say, cancel, whisper=around.whisper)
        return cls(asking, around, reply, is_decided=not typed)

    def before_reply(self, need: Need | None) -> bool:
        """Returns whether code has answered, so that the model needn't."""
        if self.is_decided:
            return False
        self.is_news = need is not None and need.kind == "news"
        if not self.around.private and (self._answers_a_question() or self._was_done_before() or self._is_an_order()):
            return True
        if not (self.is_decided or self.around.frame.tools) and self._is_likely(need):
            self._guide(asker(self.asking.rt, self.around, self.asking.cancel))
        return self.reply.by_code is not None

    def after_reply(self, prompt: Prompt) -> None:
        """The question extends the prompt that the server has just read, so it costs little, and no first token."""
        asking, said = self.asking, self.reply.text
        sounds_set = resemblance.sounds_like_a_promise(asking, said)
        says_it_is_set = words.has_cue(said, "promises_reminder") or (
            sounds_set and resemblance.is_like(asking, "remind", "change")
        )
        # A model with tools, too, may say "done" and call none.
        was_missed = self.reply.lost_a_call or says_it_is_set or sounds_set or words.has_cue(asking.typed, "remind")
        if not self.is_decided and (was_missed or not (self.around.frame.tools or self.around.private)):
            lines = (*prompt.lines, Line("assistant", self.reply.text))
            fits = (
                Request("", lines, 0, prompt.frame.tools).tokens < prompt.frame.budget.window - prompt.frame.budget.page
            )
            ask = asker(self.asking.rt, self.around, self.asking.cancel, lines if fits else ())
            self._guide(ask, is_suspected=says_it_is_set or self.reply.lost_a_call)
        if self.worked_out.rpartition(" ")[2] not in _GROUPING.sub("", self.reply.text):
            self.reply.hear(Delta("text", f"\n\n`{self.worked_out}`"))
        was_just_set = any(
            ref[0] == "F" for ref in (*self.reply.sources, *(self.around.hot[-1].sources if self.around.hot else ()))
        )
        if says_it_is_set and not (was_just_set or self.reply.by_code):
            self.reply.hear(
                Delta("text", f"\n\n*{self.asking.say('not_in_private' if self.around.private else 'not_set')}*")
            )

    def _answers_a_question(self) -> bool:
        if not (question := forget.take_question(self.asking)):
            return False
        if outcome := forget.answer_to(self.asking, question, asker(self.asking.rt, self.around, self.asking.cancel)):
            self.reply.say_instead(outcome)
        else:
            self.reply.hear(Delta("activity", resources.prompt("actions.lapsed")))
        return outcome is not None

    def _was_done_before(self) -> bool:
        """For a message that is answered again. What it did stays done, once."""
        with self.asking.rt.db.read() as tx:
            done = queries.led_to_by(tx, self.asking.message.id)
        if done:
            self.reply.say_instead(set_reminder.receipt(self.asking, done))
        return bool(done)

    def _is_an_order(self) -> bool:
        for order in shortcuts.orders_in(self.asking):
            with suppress(Refused):
                if (outcome := order.run(self.asking)).kind == "asks":
                    self.reply.say_instead(outcome)
                self.is_decided = not words.has_cue(self.asking.typed, "remind")
        return self.reply.by_code is not None

    def _is_likely(self, need: Need | None) -> bool:
        hot = self.around.hot
        if words.has_cue(self.asking.typed, "remind") or (hot and any(ref[0] == "F" for ref in hot[-1].sources)):
            return True
        likeness = need.likeness if need else {}
        alike = (kind for kind in resemblance.ACTIONS if likeness.get(kind, 0) >= _ALIKE)
        # One in seven questions about the past is a little like some request, and would wait for nothing.
        least = choosing.SURELY if need and need.kind == "past" else resemblance.LIKELY
        return any(resemblance.lead(likeness, kind) >= least for kind in alike)

    def _guide(self, ask: Ask, *, is_suspected: bool = False) -> None:
        self.is_decided = True
        choice = choosing.choose(self.asking, ask, is_suspected=is_suspected, is_news=self.is_news)
        if self.around.frame.tools and choice in (choosing.REMEMBER, choosing.AGENDA):  # Its reply is worth more.
            return
        if self.around.private and choice not in (choosing.CHAT, choosing.QUESTION, choosing.CALCULATE):
            self.reply.say_instead(Outcome("asks", self.asking.say("not_in_private")))
        elif outcome := guided.carry_out(choice, self.asking, ask):
            self._tell(choice, outcome)

    def _tell(self, choice: str, outcome: Outcome) -> None:
        """A reply from before the action may misstate it, so code's takes its place, unless more was asked."""
        if choice == choosing.CALCULATE:
            self.reply.looked_up(outcome)
            self.note = resources.prompt("actions.worked_out", sum=outcome.text)
            self.worked_out = outcome.text
        elif outcome.kind == "found":
            if outcome.sources and not self.reply.text:
                self.reply.looked_up(outcome)
                self.note = resources.prompt("actions.listed", agenda=inert(outcome.text))
        elif outcome.kind == "done" and outcome.sources and self._asks_more():
            self.reply.looked_up(outcome)
            self.reply.hear(Delta("text", f"\n\n{outcome.text}" if self.reply.text else f"{outcome.text}\n\n"))
            self.note = resources.prompt("actions.carried_out")
        elif outcome.kind == "asks" or outcome.sources or (self.reply.text and not self._asks_more()):
            self.reply.say_instead(outcome)

    def _asks_more(self) -> bool:
        said = sentences(self.asking.typed)
        return len(said) > 1 and any(map(is_question, said))

    def name_what_was_not_done(self, error: ModelError) -> None:
        """Someone who asked for a reminder must not be left believing that it is set."""
        if words.has_cue(self.asking.typed, "remind") and not any(ref[0] == "F" for ref in self.reply.sources):
            error.args = (f"{self.asking.say('not_set')} {error} {resources.prompt('actions.by_hand')}",)
            error.was_about_a_reminder = True


def asker(rt: Runtime, around: Surroundings, cancel: Cancel, lines: tuple[Line, ...] = ()) -> Ask:
    """Its questions extend the chat's prompt, so that the server's cache of that survives."""
    frame = around.frame

    def ask(instruction: str, shape: Json) -> Json:
        asked = (*(lines or (frame.system.line, *around.hot_lines)), Line("user", instruction))
        request = Request(
            frame.model, asked, _ANSWER_TOKENS, frame.tools, shape, {"temperature": 0}, private=around.private
        )
        return structured.parse(rt.gate.complete(request, Priority.TURN, cancel), shape)

    return ask

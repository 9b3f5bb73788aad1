"""A chat that lives in this object alone. It may read memory, and nothing of it is written anywhere."""

from collections.abc import Mapping

from companion import resources
from companion.cancel import Cancel
from companion.case.build import build_case
from companion.case.stages.access import Situation
from companion.chat import accepting, personas, tools
from companion.chat.prompt import assembly, hot_window
from companion.chat.prompt.assembly import Frame, Prompt, Surroundings
from companion.chat.reply.collecting import Reply
from companion.chat.reply.generating import infer
from companion.errors import Cancelled, WindowOverflow
from companion.events import Present
from companion.llm.priority import Priority
from companion.llm.replies.stream import Listener
from companion.runtime import Runtime
from companion.store import messages
from companion.store.tables import MessageRow, SpaceRow, dated
from companion.text import tokens
from companion.values import Message, MessageState, Turn


class PrivateChat:
    """Its messages have IDs from S0.1 on, which name nothing in the store."""

    def __init__(self, rt: Runtime, space: str, *, with_memory: bool, parts: Mapping[str, str] | None = None) -> None:
        self._rt, self._space, self._parts = rt, space, parts
        self.with_memory = with_memory
        self._rows: list[MessageRow] = []
        self.messages: tuple[Message, ...] = ()

    def say(self, text: str, *, listen: Listener = lambda _: None, cancel: Cancel | None = None) -> Turn:
        """A turn that fails leaves the chat as it was."""
        try:
            return self._turn(text, listen, cancel or Cancel())
        except WindowOverflow:  # The gate has now learnt that this model needs more tokens than estimated.
            return self._turn(text, listen, cancel or Cancel())

    def _turn(self, text: str, listen: Listener, cancel: Cancel) -> Turn:
        rt, space, reply = self._rt, self._rt.space(self._space), Reply(listen)
        frame = self._frame(space)
        asked = self._row(1, "user", accepting.check(text, frame))
        around = self._surroundings(space, frame, asked)
        rt.events.announce(Present())
        state: MessageState
        try:
            with rt.precedence.flag(Priority.TURN, space.id):
                case = build_case(rt, asked.text, around.situation, cancel) if self.with_memory else None
                reply.was_given(asked.text, case, frame.system)
                whole = Prompt(around, case.text if case else "", asked.text, case.guidance if case else "")
                factual = case is not None and case.is_factual
                state = "complete" if infer(rt, whole, reply, cancel, factual=factual).finished else "cut"
        except Cancelled:
            state = "stopped"
        reply.copy_to(answer := self._row(2, "assistant", ""), state)
        rows = [asked, answer] if reply.text else [asked]
        with rt.db.read() as tx:
            shown = messages.values(tx, rows)
        self._rows, self.messages = self._rows + rows, self.messages + shown
        return Turn(shown[0], shown[1] if reply.text else None)

    def _row(self, ahead: int, role: str, text: str) -> MessageRow:
        about = {"role": role, "text": text, "tokens": tokens.estimate(text), **dated(self._rt.clock())}
        return MessageRow(id=0, session_id=0, number=len(self._rows) + ahead, **about)

    def _frame(self, space: SpaceRow) -> Frame:
        with self._rt.db.read() as tx:
            persona = personas.of_space(tx, space.id)
        allowed = set(tools.READING).intersection(persona.tools if self.with_memory else ())
        bare = assembly.bare_frame(self._rt, space, persona.parts if self._parts is None else self._parts, allowed)
        return assembly.with_memory(self._rt, space, bare, None) if self.with_memory else bare

    def _surroundings(self, space: SpaceRow, frame: Frame, asked: MessageRow) -> Surroundings:
        room = min(frame.budget.case, frame.room - asked.tokens)
        recent = hot_window.within(
            hot_window.of_unsaved(self._rows, frame.budget.hot(frame.fixed)), frame.room - asked.tokens - room
        )
        earlier = tuple(row.text for row in recent if row.role == "user")
        head = frame.system
        situation = Situation(
            space.id, room, earlier=earlier, in_prompt=frozenset(head.in_full), portrait=head.portrait
        )
        dateline = resources.prompt("chat.today", today=assembly.today(self._rt.clock()))
        return Surroundings(frame, tuple(recent), situation, dateline, private=True)

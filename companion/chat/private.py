"""A chat that lives in this object alone. It may read memory, and nothing of it is written anywhere."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from companion import resources
from companion.actions import native
from companion.actions.calculate import Calculate
from companion.cancel import Cancel
from companion.case.build import build_case
from companion.case.stages.access import Situation
from companion.chat import accepting, consulting, personas, reaching
from companion.chat.acting import Acting
from companion.chat.prompt import assembly, hot_window
from companion.chat.prompt.assembly import Frame, Prompt, Surroundings
from companion.chat.reply.collecting import Reply
from companion.chat.reply.generating import infer
from companion.documents import attaching
from companion.documents.files import File
from companion.errors import Cancelled, FeatureMissing, WindowOverflow
from companion.events import Present
from companion.llm.priority import Priority
from companion.llm.replies.stream import Listener
from companion.runtime import Runtime
from companion.store import messages
from companion.store.tables import MessageRow, SpaceRow, dated
from companion.text import attached, tokens
from companion.values import Attachment, Message, MessageState, Pasted, Turn


class PrivateChat:
    """Its messages have IDs from S0.1 on, which name nothing in the store."""

    def __init__(self, rt: Runtime, space: str, *, with_memory: bool, parts: Mapping[str, str] | None = None) -> None:
        self._rt, self._space, self._parts = rt, space, parts
        self.with_memory = with_memory
        self._rows: list[MessageRow] = []
        self._files: dict[str, list[File]] = {}
        self.messages: tuple[Message, ...] = ()

    def say(
        self,
        text: str,
        *,
        attachments: Sequence[str | Path | Pasted] = (),
        listen: Listener = lambda _: None,
        cancel: Cancel | None = None,
    ) -> Turn:
        """A turn that fails leaves the chat as it was. A long file has no index here, so it is read through."""
        cancel, space = cancel or Cancel(), self._rt.space(self._space)
        memory_of = space.id if self.with_memory else None
        files = attaching.read(
            self._rt, self._rt.model(space.id), attachments, listen, cancel, memory_of, is_stored=False
        )
        try:
            return self._turn(space, text, files, listen, cancel)
        except (WindowOverflow, FeatureMissing):  # The gate has now learnt what this model can take.
            return self._turn(space, text, files, listen, cancel)

    def _turn(self, space: SpaceRow, text: str, files: list[File], listen: Listener, cancel: Cancel) -> Turn:
        rt, reply, frame = self._rt, Reply(listen), self._frame(space)
        named = attached.with_lines(text, ((file.name, "N0") for file in files))
        asked = self._row(1, "user", accepting.check(named, frame))
        self._files[asked.ref] = files
        around = self._surroundings(space, frame, asked)
        consulting.check_pictures(rt, around)
        rt.events.announce(Present())
        try:
            with rt.precedence.flag(Priority.TURN, space.id):
                acting = Acting.of(rt, asked, around, reply, cancel)
                if pages := reaching.read_links(acting):
                    files = self._files[asked.ref] = [*files, *pages]
                    around = self._surroundings(space, frame, asked)
                    acting = replace(Acting.of(rt, asked, around, reply, cancel), note=acting.note)
                state = self._answer(acting)
        except Cancelled:
            state = "stopped"
        reply.copy_to(answer := self._row(2, "assistant", ""), state)
        with rt.db.read() as tx:
            said, *answered = messages.values(tx, rows := [asked, answer] if reply.text else [asked])
        shown = tuple(Attachment("", file.name, file.thumbnail, file.address) for file in files)
        said = replace(said, attachments=shown)
        self._rows, self.messages = self._rows + rows, (*self.messages, said, *answered)
        return Turn(said, answered[0] if answered else None)

    def _answer(self, acting: Acting) -> MessageState:
        rt, case, around, reply, cancel = self._rt, None, acting.around, acting.reply, acting.asking.cancel
        words = consulting.typed_or_implied(acting.asking.message.text, around)
        consulting.tell_of_whole_files(around, reply.hear)
        if figure := consulting.figure_from_table(rt, words, around, around.files.too_long, reply.hear, cancel):
            prompt = Prompt(replace(figure, carried_out=acting.note), "", words)
        elif around.files.too_long:
            around = replace(around, carried_out=acting.note)
            prompt = consulting.read_through(rt, words, around, around.files.too_long, reply.hear, cancel)
        else:
            case = build_case(rt, words, around.situation, cancel) if self.with_memory else None
            if acting.before_reply(case.need if case else None):
                return "complete"
            around = replace(around, carried_out=acting.note)
            prompt = Prompt(around, case.text if case else "", words, consulting.beside_files(around, case))
        reply.was_given(prompt, case)
        return "complete" if infer(rt, prompt, acting, case).finished else "cut"

    def _row(self, ahead: int, role: str, text: str) -> MessageRow:
        about = {"role": role, "text": text, "tokens": tokens.estimate(text), **dated(self._rt.clock())}
        return MessageRow(id=0, session_id=0, number=len(self._rows) + ahead, **about)

    def _frame(self, space: SpaceRow) -> Frame:
        with self._rt.db.read() as tx:
            persona = personas.of_space(tx, space.id)
        allowed = {
            Calculate.name,
            *native.names_for(persona.tools).intersection(native.LOOKING_BACK if self.with_memory else ()),
        }
        bare = assembly.bare_frame(self._rt, space, persona.parts if self._parts is None else self._parts, allowed)
        if self._parts is None:  # Otherwise a persona is only being tried out.
            bare = assembly.with_offers(self._rt, space, bare)
        return assembly.with_memory(self._rt, space, bare, None) if self.with_memory else bare

    def _surroundings(self, space: SpaceRow, frame: Frame, asked: MessageRow) -> Surroundings:
        recent = hot_window.of_unsaved(self._rows, frame.budget.hot(frame.fixed))
        files = assembly.fit_files(self._rt, frame, asked, recent, lambda row: self._files[row.ref])
        room, spare = assembly.divide_room(frame, asked, files)
        recent = hot_window.within(recent, spare)
        earlier = tuple(row.text for row in recent if row.role == "user")
        head = frame.system
        situation = Situation(
            space.id,
            room,
            earlier=earlier,
            in_prompt=frozenset(head.in_full),
            portrait=head.portrait,
            is_users_own=True,
        )
        dateline = resources.prompt("chat.today", today=assembly.today(self._rt.clock()))
        return Surroundings(frame, tuple(recent), situation, dateline, private=True, files=files)

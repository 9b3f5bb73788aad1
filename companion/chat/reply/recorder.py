"""Storing a reply while it streams, so that a crash keeps what had arrived."""

import threading
from contextlib import suppress

from companion.case import working_memory
from companion.case.build import Case
from companion.case.explain import trace
from companion.chat.prompt.assembly import Prompt, Surroundings
from companion.chat.reply.collecting import Reply
from companion.errors import StorageError
from companion.forgetting import holding_back
from companion.index.pieces import NOTE
from companion.llm.replies.stream import Listener
from companion.runtime import Runtime
from companion.store import messages
from companion.store.database import Transaction
from companion.store.tables import MessageRow, SessionRow
from companion.values import Delta, MessageState

_SAVE_SECONDS = 0.2


class Recorder(Reply):
    def __init__(self, rt: Runtime, asked: MessageRow, model: str, listen: Listener) -> None:
        super().__init__(listen)
        self._rt = rt
        self._asked = asked
        self._model = model
        self._shown: list[str] = [asked.ref]
        self._row: MessageRow | None = None
        self._basis: tuple[Prompt, Case] | None = None
        self._over = threading.Event()
        self._saver = threading.Thread(target=self._save_as_it_grows, name="save-reply", daemon=True)

    def may_tell_of(self, around: Surroundings, case: Case) -> None:
        """Notes on a document are kept if the turn is stopped before it has a prompt, and a forget must find them."""
        found = (each.piece.ref for each in case.allowed if each.piece.source == NOTE)
        self._shown = [*around.shown, *(file.ref for file in around.files.too_long), *found]

    def rests_on(self, prompt: Prompt, case: Case) -> None:
        self._basis = prompt, case
        self._shown = prompt.around.shown
        self.was_given(prompt, case)
        if opener := prompt.around.opener:
            self.sources.append(opener.source)
            self._offered.append((opener.source, opener.text))

    def was_asked(self, prompt: Prompt) -> None:
        if self._basis:
            self._basis = prompt, self._basis[1]

    def hear(self, delta: Delta) -> None:
        super().hear(delta)  # Before the first save, which waits for the disk.
        if delta.kind == "text" and self._row is None:
            self._save("streaming")
            self._saver.start()

    def finish(self, state: MessageState) -> MessageRow | None:
        """None if not a word arrived."""
        self._over.set()
        if self._row:
            self._saver.join()
            self._save(state)
        return self._row

    def _save_as_it_grows(self) -> None:
        saved = 1
        while not self._over.wait(_SAVE_SECONDS):
            if (heard := len(self._parts["text"])) > saved:
                with suppress(StorageError):  # The last save meets the same fault, and reports it.
                    self._save("streaming")
                    saved = heard

    def _save(self, state: MessageState) -> None:
        now = self._rt.clock()
        with self._rt.db.write(announce=state != "streaming") as tx:
            session = tx.get_one(SessionRow, self._asked.session_id)
            if self._row:
                row = tx.get_one(MessageRow, self._row.id)
            else:
                row = messages.append(tx, session, "assistant", "", now, model=self._model)
            self.copy_to(row, state)
            row.shown = list(dict.fromkeys(self._shown + self.sources))
            session.participant, session.last_epoch = self._model, now.timestamp()
            if self.by_code and self.by_code.is_about_a_forget:
                row.model, row.thinking, row.shown = None, "", []
            elif state != "streaming":
                self._trace(tx, row)
                holding_back.follow(tx, row)
        self._row = row

    def _trace(self, tx: Transaction, row: MessageRow) -> None:
        if self._basis:
            prompt, case = self._basis
            by_tools = [ref for ref in self.sources if ref not in case.ids]
            trace.save(
                tx,
                row,
                case,
                system=prompt.lines[0].content,
                portrait=prompt.frame.system.portrait,
                in_prompt=[each.ref for each in prompt.around.hot],
                last_message=prompt.lines[-1].content,
                tokens=prompt.tokens_by_part,
                working=working_memory.advance(prompt.around.situation.working, [*case.used, *by_tools]),
            )

"""One session: its transcript beside its artifact."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from companion.values import Session
from ui import when
from ui.bridge import Bridge
from ui.dialogs import ask_for_text
from ui.forgetting import ask_to_forget
from ui.sessions.notes import NotesCard
from ui.widgets.basic import Button, column, label, row
from ui.widgets.transcript import PAGE, Transcript


class SessionReader(QFrame):
    id_opened = Signal(str)
    continued = Signal()

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self.session: Session | None = None
        self._start = 0
        self.title, self._about = label(role="heading", selectable=True), label(role="caption")
        self.transcript, self.notes = Transcript(bridge, is_thread=False), NotesCard()
        self._again = Button("Reflect again", self._distil_again, "quiet", "arrows-clockwise", icon_only=True)
        self._correct_button = Button("Correct my notes", self._correct, "quiet", "note-pencil", icon_only=True)
        header = row(
            column(self.title, self._about, spacing=2),
            Button("Rename", self._rename, "quiet", "pencil-simple", icon_only=True),
            self._correct_button,
            self._again,
            Button("Forget this session", self._forget, "quiet", "trash", icon_only=True),
            Button("Continue", self._continue, icon="chat-circle"),
            margins=(28, 18, 16, 4),
        )
        header.setStretch(0, 1)
        body = row(self.transcript, self.notes, spacing=0)
        body.setStretch(0, 3)
        body.setStretch(1, 2)
        self.notes.setMaximumWidth(420)
        self.setLayout(column(header, body, spacing=0))
        self.notes.id_opened.connect(self.jump)
        self.transcript.id_opened.connect(self.id_opened)
        self.transcript.earlier_wanted.connect(lambda: self._page(self._start - PAGE))
        self.transcript.later_wanted.connect(lambda: self._page(self._start + PAGE))

    def show_session(self, session: Session) -> None:
        same = self.session is not None and self.session.id == session.id
        self.session = session
        count = len(session.messages)
        self.title.setText(session.title)
        self._about.setText(
            f"{session.id} · {when.day_and_time(session.started)} · {count} message{'s' * (count != 1)}"
        )
        self._again.setEnabled(session.state != "open")
        self._correct_button.setEnabled(session.artifact is not None)
        self.notes.show_session(session)
        self._page(self._start if same else 0)
        if not same:
            self.transcript.reveal(None)

    def jump(self, ref: str) -> None:
        refs = [message.id for message in self.session.messages] if self.session else []
        if ref in refs:
            self._page([str(each) for each in refs].index(ref) - PAGE // 2)
            self.transcript.reveal(ref)

    def _page(self, start: int) -> None:
        """Two pages are loaded at most, so turning one keeps the other, and the reader's place in it."""
        messages = self.session.messages if self.session else ()
        self._start, end = max(0, start), max(0, start) + 2 * PAGE
        self.transcript.set_messages(
            messages[self._start : end],
            earlier=self._start > 0,
            later=end < len(messages),
            notes=self.session.annotations if self.session else (),
        )

    def _rename(self) -> None:
        if session := self.session:

            def save(texts: dict[str, str]) -> None:
                self._bridge.run(self, lambda app: app.sessions.rename(session.id, texts["name"]))

            ask_for_text(self, "Rename", {"name": ("A name for this session", session.title)}, save, lines=1)

    def _correct(self) -> None:
        if (session := self.session) and session.artifact:
            fields = {
                each.name: (each.label, each.value if isinstance(each.value, str) else "\n".join(map(str, each.value)))
                for each in session.artifact.fields
                if each.name != "quotes"
            }

            def save(texts: dict[str, str]) -> None:
                self._bridge.run(self, lambda app: app.sessions.correct(session.id, texts))

            ask_for_text(self, "Correct my notes", fields, save, lines=4)

    def _forget(self) -> None:
        if self.session:
            ask_to_forget(self, self._bridge, self.session.id)

    def _distil_again(self) -> None:
        if session := self.session:
            self._bridge.run(self, lambda app: app.sessions.distil_again(session.id))

    def _continue(self) -> None:
        if session := self.session:
            self._bridge.run(
                self, lambda app: app.sessions.resume(session.id), lambda _: self.continued.emit(), slow=True
            )

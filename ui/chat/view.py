"""A space's thread."""

from collections.abc import Sequence
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QShowEvent

from companion import Cancel, ids, login
from companion.errors import CompanionError
from companion.events import Event, MemoryChanged, SessionsChanged
from companion.values import NO_EMBEDDER, Delta, Thread, Turn
from ui import markdown
from ui.bridge import Bridge
from ui.chat.conversation import Conversation, Listen, Take
from ui.theme import theme
from ui.upcoming.form import ReminderForm
from ui.widgets.basic import Button, label, show_menu
from ui.widgets.notice import Empty, Remedy
from ui.widgets.transcript import PAGE
from ui.wording import clipped

if TYPE_CHECKING:
    from companion import Companion

_DRAFT_MS = 600


class ChatView(Conversation):
    why_wanted = Signal(str)

    def __init__(self, bridge: Bridge, space: str) -> None:
        empty = Empty("How was your day?", "Whatever you tell me, I'll remember next time.")
        super().__init__(bridge, space, "thread", empty)
        self._unaccepted = self._accepted_as = self._model = ""
        self._is_loaded = self._draft_loaded = self._is_put_away = False
        self._to_reveal = ""
        self._count = PAGE
        self._hint, self._picker = label(" ", "caption"), Button("", self._offer_models, "quiet")
        self._no_embedder = label(NO_EMBEDDER, "caption")
        self._no_embedder.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.footer.addWidget(self._hint)
        self.footer.addWidget(self._no_embedder)
        self._no_embedder.hide()
        self.composer.extras.addWidget(self._picker)
        self._draft_timer = QTimer(self, singleShot=True, interval=_DRAFT_MS)
        self._draft_timer.timeout.connect(self.save_draft)
        self.composer.editor.textChanged.connect(self._draft_timer.start)
        self.composer.editor.textChanged.connect(self._prepare)
        self.composer.sent.connect(self._entered)
        self.transcript.earlier_wanted.connect(self._show_earlier)
        self.transcript.requests.edited.connect(self._edit)
        self.transcript.requests.regenerated.connect(self._regenerate)
        self.transcript.requests.why_wanted.connect(self.why_wanted)
        bridge.announced.connect(self._noticed)

    def load(self, name: str, model: str, *, has_embedder: bool) -> None:
        self._no_embedder.setVisible(not has_embedder)
        self.composer.editor.setPlaceholderText(f"Message {name}")
        self._model = model
        self._picker.relabel(f"{clipped(model, 30)}  ▾")
        self._picker.setAccessibleName("Choose the model")
        is_first, self._is_loaded = not self._is_loaded, True
        self.refresh()
        if is_first:
            style = theme().colours["code_style"]
            self.bridge.run(self, lambda _: markdown.load_libraries(style))
        self._prepare()

    def refresh(self) -> None:
        count = self._count
        if self._is_loaded:
            self.bridge.run(self, lambda app: app.sessions.thread(space=self.space, count=count + 1), self._show)

    def end_session(self) -> None:
        self.stop()
        self.bridge.run(
            self, lambda app: app.chat.close(space=self.space, wait=False), failed=self.notice.tell, slow=True
        )

    def leave(self) -> None:
        super().leave()
        self.save_draft()

    def put_away(self) -> None:
        """A reply goes on to its end first."""
        self.save_draft()
        self._is_put_away = self.turn is not None
        if self.turn is None:
            self.bridge.run(self, lambda app: app.chat.quit(space=self.space), failed=self.notice.tell, slow=True)

    def save_draft(self) -> None:
        text = "\n".join(filter(None, [self._unaccepted, self.composer.text]))
        if self._draft_loaded:
            self.bridge.run(self, lambda app: app.chat.save_draft(text, space=self.space), failed=self.notice.tell)

    def hear(self, delta: Delta) -> None:
        super().hear(delta)
        if delta.kind == "accepted":
            self._unaccepted, self._accepted_as = "", delta.text
            self.save_draft()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._is_put_away = False
        self._prepare()
        self.refresh()

    def _prepare(self) -> None:
        """Sending empties the editor, and that must not displace what was read in for the message."""
        text = self.composer.text
        if self._model and self.isVisible() and self.turn is None and not self.composer.is_sending:
            self.bridge.run(self, lambda app: app.chat.prepare(text, space=self.space))

    def _noticed(self, event: Event) -> None:
        if isinstance(event, SessionsChanged | MemoryChanged) and self.isVisible() and self.turn is None:
            self.refresh()

    def _show_earlier(self) -> None:
        self._count += PAGE
        self.refresh()

    def _show(self, thread: Thread) -> None:
        if not self._draft_loaded:
            self._draft_loaded = True
            if thread.draft:
                self.composer.give_back(thread.draft)
        messages, session, continuing = thread.messages, thread.open_session, thread.continuing
        coming = f"carries on from {continuing}" if continuing else "starts a new session"
        self._hint.setText(f"Session {session}" if session else f"Your next message {coming}")
        self.show_messages(messages[-self._count :], earlier=len(messages) > self._count)
        if not session:  # A yes would now begin another session, and confirm nothing.
            self.question.hide()
        if self._to_reveal in [each.id for each in messages[:-1]] and self.turn is None:
            self.transcript.reveal(self._to_reveal)
        self._to_reveal = ""

    def _offer_models(self) -> None:
        def use(model: str) -> None:
            self.bridge.run(
                self, lambda app: app.spaces.update(self.space, model=model), failed=self.tell_problem, slow=True
            )

        def offer(models: list[str]) -> None:
            listed = ((model, partial(use, model)) for model in models)
            show_menu(self._picker, [*listed, None, ("Get another model…", self.setup_wanted.emit)], self._model)

        self.bridge.run(self, lambda app: app.setup.installed(), offer, self.tell_problem, slow=True)

    def _entered(self, text: str, files: list[str]) -> None:
        if ids.PATTERN.fullmatch(text) and not files:
            # An ID alone opens what it names. If nothing has it, it was an answer such as "S3".
            self.bridge.run(
                self,
                lambda app: app.sessions.show(text, space=self.space),
                lambda _: self.id_opened.emit(text),
                lambda _: self._send(text),
            )
        else:
            self._send(text, files)

    def _send(self, text: str, files: Sequence[str] = ()) -> None:
        def take(app: "Companion", listen: Listen, cancel: Cancel) -> Turn:
            return app.chat.say(text, space=self.space, attachments=files, listen=listen, cancel=cancel)

        self._count, last = PAGE, next(reversed(self.transcript.messages), None)
        self._begin("" if last and last.role == "user" and last.text == text else text, take, text, files)

    def _edit(self, ref: str, text: str) -> None:
        if self._rewind_to(ref):
            self._begin(text, lambda app, listen, cancel: app.chat.edit(ref, text, listen=listen, cancel=cancel), text)
        else:
            self.composer.give_back(text)

    def _regenerate(self, ref: str) -> None:
        """`ref` is a reply, or a message of the user's whose reply failed."""
        messages = self.transcript.messages
        asked = next((each.text for each in messages if each.id == ref and each.role == "user"), "")
        if self._rewind_to(ref):
            self._begin(asked, lambda app, listen, cancel: app.chat.regenerate(ref, listen=listen, cancel=cancel))
            self._accepted_as = ref

    def _rewind_to(self, ref: str) -> bool:
        if self.turn is None:
            self.transcript.set_messages(
                list(takewhile(lambda m: m.id != ref, self.transcript.messages)), earlier=False
            )
        return self.turn is None

    def _begin(self, shown: str, take: Take, typed: str = "", files: Sequence[str] = ()) -> None:
        self._unaccepted, self._accepted_as = typed, ""
        self.take_turn(shown, take, self._turn_done, partial(self._turn_failed, files))

    def _turn_done(self, turn: Turn) -> None:
        self._to_reveal = turn.reply.id if turn.reply else ""  # If it is in an earlier session, it won't be last.
        self._carry_on()
        if any(each.kind == "reminder" and each.due for each in turn.message.receipts):
            self.bridge.run(self, lambda app: app.follow_ups.take_login_offer(), self._offer_login)
        if turn.awaits_confirmation:
            answers = ("Keep it", partial(self._send, "No")), ("Forget it", partial(self._send, "Yes"))
            self.question.tell("Forget this for good?", *answers)

    def _offer_login(self, is_offered: bool) -> None:
        if is_offered:
            start = partial(self.bridge.run, self, lambda _: login.turn(True))
            self.question.tell("Reminders ring only while Companion is running.", ("Start it at login", start))

    def _turn_failed(self, files: Sequence[str], error: CompanionError) -> None:
        if self._accepted_as:
            remedies: list[Remedy] = [("Try again", partial(self._regenerate, self._accepted_as))]
            if error.was_about_a_reminder:
                remedies.append(("Set it by hand", partial(ReminderForm, self, self.bridge, self.space)))
            self.tell_problem(error, *remedies)
        else:
            text, self._unaccepted = self._unaccepted, ""
            self.give_back(text, files)
            self.tell_problem(error)
        self._carry_on()

    def _carry_on(self) -> None:
        self.end_turn()
        if self._is_put_away:
            self.put_away()
        self._prepare()
        self.refresh()

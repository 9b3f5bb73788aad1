"""A scrolling column of messages that keeps the reader's place when its content changes."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, QPoint, Signal
from PySide6.QtWidgets import QAbstractSlider, QScrollArea, QWidget

from companion.values import Annotation, Message
from ui.bridge import Bridge
from ui.widgets.actions import MessageActions
from ui.widgets.basic import STRETCH, Button, centred, column, discard, frame, row
from ui.widgets.message import MessageView, divider

PAGE = 40
_NEAR_END = 24


class Transcript(QScrollArea):
    id_opened = Signal(str)
    earlier_wanted = Signal()
    later_wanted = Signal()

    def __init__(self, bridge: Bridge, *, is_thread: bool) -> None:
        super().__init__()
        self._actions = MessageActions(bridge, self)
        self._is_thread = is_thread
        self.views: dict[str, MessageView] = {}
        self._dividers: dict[str, QWidget] = {}
        self._following = is_thread
        self._anchor: tuple[QWidget, int] | None = None
        self._earlier = frame(row(STRETCH, Button("Show earlier", self.earlier_wanted.emit), STRETCH))
        self._later = frame(row(STRETCH, Button("Show later", self.later_wanted.emit), STRETCH))
        self._messages = column(spacing=4)
        self.pending = column(spacing=4)
        """For a turn that isn't stored yet."""
        body = column(
            self._earlier, self._messages, self._later, self.pending, STRETCH, spacing=4, margins=(0, 12, 0, 16)
        )
        self._content = frame(centred(body))
        self.setWidget(self._content)
        self.setWidgetResizable(True)
        self.setAccessibleName("Messages")
        self._earlier.hide()
        self._later.hide()
        self._content.installEventFilter(self)
        self.verticalScrollBar().rangeChanged.connect(self._hold_place)
        self.verticalScrollBar().actionTriggered.connect(self._scrolled_by_user)

    @property
    def messages(self) -> list[Message]:
        return [view.message for view in self.views.values()]

    def set_messages(
        self, messages: Sequence[Message], *, earlier: bool, later: bool = False, notes: Sequence[Annotation] = ()
    ) -> None:
        """Views of unchanged messages are kept, and with them any selection."""
        wanted = {each.id: (each, [note for note in notes if note.messages[-1] == each.id]) for each in messages}
        kept = {ref: v for ref, v in self.views.items() if wanted.get(v.message.id) == (v.message, v.notes)}
        self._anchor_on_first_visible(list(kept.values()))
        for widget in [*(view for ref, view in self.views.items() if ref not in kept), *self._dividers.values()]:
            discard(widget)
        while self._messages.takeAt(0):
            pass
        self.views, self._dividers = {}, {}
        for message in messages:
            if self._is_thread and message.session not in self._dividers:
                self._dividers[message.session] = divider(message, self.id_opened.emit)
                self._messages.addWidget(self._dividers[message.session])
            self.views[message.id] = kept.get(message.id) or self._new_view(*wanted[message.id])
            self._messages.addWidget(self.views[message.id])
        self._earlier.setVisible(earlier)
        self._later.setVisible(later)

    def follow(self) -> None:
        self._following, self._anchor = True, None
        self._hold_place()

    def reveal(self, ref: str | None) -> None:
        """Scroll to a message and mark it, or with None go to the top."""
        for each, view in self.views.items():
            view.mark(each == ref)
        self._following = False
        self._anchor = (self.views[ref], 60) if ref in self.views else (self._content, 0)
        self._hold_place()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize, QEvent.Type.Paint):
            self._hold_place()
        return super().eventFilter(watched, event)

    def _new_view(self, message: Message, notes: Sequence[Annotation]) -> MessageView:
        view = MessageView(message, notes, self._actions, captioned=not self._is_thread)
        view.id_opened.connect(self.id_opened)
        return view

    def _top_of(self, widget: QWidget) -> int:
        return widget.mapTo(self._content, QPoint()).y()

    def _anchor_on_first_visible(self, views: Sequence[QWidget]) -> None:
        top = self.verticalScrollBar().value()
        view = next((view for view in views if self._top_of(view) + view.height() > top), None)
        self._anchor = (view, self._top_of(view) - top) if view else None

    def _hold_place(self) -> None:
        bar = self.verticalScrollBar()
        if self._following:
            bar.setValue(bar.maximum())
        elif self._anchor:
            bar.setValue(self._top_of(self._anchor[0]) - self._anchor[1])

    def _scrolled_by_user(self, _action: QAbstractSlider.SliderAction) -> None:
        bar = self.verticalScrollBar()
        self._anchor = None
        self._following = (
            self._is_thread and self._later.isHidden() and bar.sliderPosition() >= bar.maximum() - _NEAR_END
        )

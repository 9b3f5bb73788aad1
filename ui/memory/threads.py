"""Open threads: follow-ups and reminders."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from companion.values import FollowUp
from ui import when
from ui.widgets.basic import STRETCH, Button, label, row
from ui.widgets.notice import Empty
from ui.widgets.page import Page, card, stacked

if TYPE_CHECKING:
    from companion import Companion

_PENDING = ("open", "raised")
_STATES = {"raised": "I've asked", "answered": "Answered", "dismissed": "Dismissed", "stale": "Lapsed"}


class ThreadsPage(Page[list[FollowUp]]):
    def fetch(self, app: "Companion") -> list[FollowUp]:
        return app.follow_ups.list(space=self.space, closed_too=True)[::-1]

    def build(self, loaded: list[FollowUp]) -> QWidget:
        if not loaded:
            return Empty(
                "Nothing is open", "What I mean to ask you about appears here. So does “remind me on Friday to…”."
            )
        pending = [each for each in loaded if each.state in _PENDING]
        dated = sorted((each for each in pending if each.due), key=lambda each: each.due.timestamp() if each.due else 0)
        return stacked(
            [
                *self.section("With a date", dated, self._card),
                *self.section("To ask about", [each for each in pending if not each.due], self._card),
                *self.section("Closed", [each for each in loaded if each.state not in _PENDING], self._card),
            ]
        )

    def _card(self, thread: FollowUp) -> QWidget:
        about = " · ".join(
            filter(None, [when.day_and_time(thread.due) if thread.due else "", _STATES.get(thread.state)])
        )
        footer = row(self.source(thread.source), label(about, "caption", wrap=False), STRETCH)
        if thread.state in _PENDING:
            footer.addWidget(Button("Dismiss", self.act(lambda app: app.follow_ups.close(thread.id)), "quiet"))
            done = self.act(lambda app: app.follow_ups.close(thread.id, answered=True))
            footer.addWidget(Button("Done", done, "quiet", "check"))
        return card(label(thread.text, "" if thread.state in _PENDING else "muted", selectable=True), footer)

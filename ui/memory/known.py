"""What I know: claims by subject, with conflicts and suggestions to settle."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QComboBox, QWidget

from companion.values import Claim, Subject
from ui import when
from ui.bridge import Bridge
from ui.dialogs import ask_for_text
from ui.forgetting import ask_to_forget
from ui.memory.picture import GraphPicture
from ui.widgets.basic import STRETCH, Button, Item, column, frame, label, menu_button, row
from ui.widgets.notice import Empty
from ui.widgets.page import Page, card, quoted, stacked
from ui.wording import called, to_you

if TYPE_CHECKING:
    from companion import Companion

_MOST_QUOTES = 5


@dataclass(frozen=True)
class Loaded:
    subjects: list[Subject]
    subject: Subject | None
    claims: list[Claim]
    """All of the subject's, in any status."""
    unsettled: list[Claim]
    """Conflicts and suggestions, of any subject."""


class KnownPage(Page[Loaded]):
    def __init__(self, bridge: Bridge, space: str) -> None:
        super().__init__(bridge, space)
        self._chosen = ""

    def open_subject(self, ref: str) -> None:
        self._chosen = ref
        self.refresh()

    def fetch(self, app: "Companion") -> Loaded:
        subjects = app.claims.subjects(space=self.space)
        subject = next((each for each in subjects if each.id == self._chosen), next(iter(subjects), None))
        claims = app.claims.list(space=self.space, statuses=None, about=subject.id) if subject else []
        return Loaded(subjects, subject, claims, app.claims.list(space=self.space, statuses=("disputed", "suggested")))

    def build(self, loaded: Loaded) -> QWidget:
        if loaded.subject is None:
            return Empty(
                "Nothing yet",
                "What you tell me about yourself and your people appears here when a session ends, with your own "
                "words beside it. Say “remember that…” and it's here at once.",
            )
        current = sorted(
            (c for c in loaded.claims if c.status == "current"), key=lambda c: (not c.pinned, -c.held_from.toordinal())
        )
        past = sorted((c for c in loaded.claims if c.status == "superseded"), key=lambda c: -c.held_from.toordinal())
        return stacked(
            [
                *self.section(
                    "Which is right?", [c for c in loaded.unsettled if c.status == "disputed"], self._question
                ),
                self._chooser(loaded.subjects, loaded.subject),
                *([GraphPicture(loaded.subject, self.open_subject)] if loaded.subject.links else []),
                *self.section("True now", current, self._card),
                *self.section("How it was before", past, self._card),
                *self.section(
                    "Did I get this right?", [c for c in loaded.unsettled if c.status == "suggested"], self._question
                ),
            ]
        )

    def _chooser(self, subjects: list[Subject], subject: Subject) -> Item:
        choice = QComboBox()
        choice.setAccessibleName("Subject")
        choice.addItems(
            [f"{called(s.name)} ({s.role})" if s.role not in ("", s.name) else called(s.name) for s in subjects]
        )
        choice.setCurrentIndex(subjects.index(subject))
        choice.activated.connect(lambda at: self.open_subject(subjects[at].id))
        also = label(f"Also: {', '.join(subject.aliases)}" if subject.aliases else "", "caption", wrap=False)
        same = Button("Same as…", partial(self._merge, subject), "quiet", "git-merge")
        return row(label("About", "heading", wrap=False), choice, also, STRETCH, same, margins=(2, 6, 0, 0))

    def _card(self, claim: Claim) -> QWidget:
        ref, evidence = claim.id, frame(column(*self._evidence(claim)))
        count = len(claim.evidence)
        said = Button(
            f"Said {count} times" if count > 1 else "Your words",
            lambda: evidence.setVisible(evidence.isHidden()),
            "quiet",
            "quotes",
        )
        pin = Button(
            "Unpin" if claim.pinned else "Pin",
            self.act(lambda app: app.claims.pin(ref, not claim.pinned)),
            "quiet",
            "push-pin-fill" if claim.pinned else "push-pin",
            icon_only=True,
        )
        more = menu_button(
            "More",
            ("Edit…", partial(self._edit, claim)),
            ("That's not true", self.act(lambda app: app.claims.reject(ref))),
            (
                "You may bring this up" if claim.quiet else "Don't bring this up",
                self.act(lambda app: app.memory.hold_back(ref, not claim.quiet)),
            ),
            ("This is about someone else…", partial(self._split, claim)),
            ("Forget…", partial(ask_to_forget, self, self.bridge, ref)),
        )
        pin.setEnabled(claim.status == "current")
        heading = row(label(to_you(claim.text), selectable=True), pin, more, spacing=2)
        heading.setStretch(0, 1)
        made = card(heading, row(label(_about(claim), "caption", wrap=False), said, STRETCH), evidence)
        evidence.hide()
        return made

    def _question(self, claim: Claim) -> QWidget:
        no = Button("No", self.act(lambda app: app.claims.reject(claim.id)))
        yes = Button("That's right", self.act(lambda app: app.claims.accept(claim.id)), "primary")
        return card(label(to_you(claim.text), selectable=True), *self._evidence(claim), row(STRETCH, no, yes))

    def _evidence(self, claim: Claim) -> list[Item]:
        lines = [
            row(quoted(each.text), label(when.day(each.day), "caption", wrap=False), self.source(each.message))
            for each in claim.evidence[-_MOST_QUOTES:]
        ]
        for line in lines:
            line.setStretch(0, 1)
        return list(lines)

    def _edit(self, claim: Claim) -> None:
        fields = {"value": (to_you(claim.text).removesuffix(claim.object).strip() or "Remember", claim.object)}
        ask_for_text(self, self.bridge, "Edit", fields, lambda app, new: app.claims.edit(claim.id, new["value"]))

    def _merge(self, subject: Subject) -> None:
        def save(app: "Companion", new: dict[str, str]) -> None:
            other = "user" if new["name"].strip().casefold() in ("you", "me") else new["name"]
            app.claims.merge(subject.id, other, space=self.space)

        ask_for_text(
            self, self.bridge, "The same person", {"name": (f"{called(subject.name)} is the same as", "")}, save
        )

    def _split(self, claim: Claim) -> None:
        fields = {"name": ("Whom is it about?", "")}
        ask_for_text(
            self, self.bridge, "Someone else", fields, lambda app, new: app.claims.split([claim.id], new["name"])
        )


def _about(claim: Claim) -> str:
    since = when.day(claim.held_from)
    lifetime = f"{since} to {when.day(claim.held_to)}" if claim.held_to else since
    flags = {
        "Always in mind": claim.pinned,
        "Not brought up": claim.quiet,
        "Edited by you": claim.edited,
        "My inference": claim.kind == "inferred",
    }
    return " · ".join([lifetime, *(name for name, is_set in flags.items() if is_set)])

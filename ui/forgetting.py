"""The dialog that shows what a forget would take, and then does it."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QCheckBox, QScrollArea, QWidget

from companion.errors import CompanionError
from companion.values import OUT_OF_REACH, Forgetting
from ui.bridge import Bridge
from ui.dialogs import dialog
from ui.widgets.basic import STRETCH, Button, Item, column, frame, label, row
from ui.widgets.notice import Notice
from ui.wording import to_you

if TYPE_CHECKING:
    from companion import Companion

_HEADINGS = {
    "message": "Messages",
    "attachment": "Attached files",
    "words": "Your words, cut from their messages",
    "echo": "Where I repeated it",
    "claim": "What I knew from it",
    "core memory": "Core memories",
    "follow-up": "Open threads",
    "artifact": "Notes that I'll write again without it",
    "annotation": "The observer's notes",
    "digest": "From our story",
}
_MOST_SHOWN, _LONGEST = 12, 200


def ask_to_forget(parent: QWidget, bridge: Bridge, ref: str) -> None:
    _ForgetDialog(parent, bridge, ref).window.open()


class _ForgetDialog:
    def __init__(self, parent: QWidget, bridge: Bridge, ref: str) -> None:
        self._bridge = bridge
        self._ref = ref
        self.window = dialog(parent, "Forget", 560)
        self.window.setProperty("controller", self)  # Keeps this alive for as long as the dialog.
        self._list, self._notice = QScrollArea(widgetResizable=True), Notice()
        self._list.setMinimumHeight(260)
        self._list.setWidget(frame(column(label("Looking for everything that came of it…", "muted"), STRETCH)))
        self._echoes = QCheckBox("Cut it out of my replies too")
        self._words = QCheckBox("Cut your own words out of the transcript")
        self._copies = QCheckBox("Replace the backups that hold it with a new one")
        self._confirm, self._cancel = (
            Button("Forget for good", self._forget, "danger"),
            Button("Cancel", self.window.reject),
        )
        heading = [label(f"Forget {ref}?", "heading"), label("This can't be undone.", "muted")]
        options = [self._echoes, self._words, self._copies]
        for option in options:
            option.setChecked(True)
        buttons = row(STRETCH, self._cancel, self._confirm)
        self.window.setLayout(column(*heading, self._list, *options, self._notice, buttons, margins=(22, 18, 22, 18)))
        self._cancel.setDefault(True)
        self._words.setVisible(ref.startswith("C"))
        self._copies.hide()
        self._echoes.toggled.connect(self._preview)
        self._words.toggled.connect(self._preview)
        self._preview()

    def _preview(self) -> None:
        chosen = self._chosen()
        self._confirm.setEnabled(False)

        def look(app: "Companion") -> Forgetting:
            return app.memory.preview_forget(self._ref, echoes=chosen[0], evidence=chosen[1])

        self._bridge.run(self.window, look, self._show, self._notice.tell, slow=True)

    def _chosen(self) -> tuple[bool, bool, bool]:
        return self._echoes.isChecked(), self._words.isChecked(), self._copies.isChecked()

    def _show(self, preview: Forgetting) -> None:
        groups = {
            heading: [(g.id, to_you(g.text) if kind == "claim" else g.text) for g in preview.going if g.kind == kind]
            for kind, heading in _HEADINGS.items()
        }
        groups["These touch on it, and stay"] = [(found.id, found.text) for found in preview.staying]
        items: list[Item] = []
        for heading, entries in groups.items():
            items += [label(heading, "section")] if entries else []
            items += [label(f"{ref}   {' '.join(text.split())[:_LONGEST]}") for ref, text in entries[:_MOST_SHOWN]]
            items += [label(f"and {len(entries) - _MOST_SHOWN} more", "muted")] if len(entries) > _MOST_SHOWN else []
        items += [label(OUT_OF_REACH.format(folder), "muted") for folder in preview.out_of_reach]
        self._list.setWidget(frame(column(*items, STRETCH, spacing=6)))
        self._copies.setVisible(bool(preview.copies or preview.out_of_reach))
        self._confirm.setEnabled(True)

    def _forget(self) -> None:
        echoes, evidence, copies = self._chosen()
        self._set_working(True)

        def forget(app: "Companion") -> Forgetting:
            return app.memory.forget(self._ref, echoes=echoes, evidence=evidence, copies=copies)

        self._bridge.run(self.window, forget, lambda _: self.window.accept(), self._failed, slow=True)

    def _failed(self, error: CompanionError) -> None:
        self._notice.tell(error)
        self._set_working(False)

    def _set_working(self, working: bool) -> None:
        self._confirm.relabel("Forgetting…" if working else "Forget for good")
        self.window.is_working = working
        for control in (self._confirm, self._cancel, self._echoes, self._words, self._copies):
            control.setEnabled(not working)

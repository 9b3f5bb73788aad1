"""The server, its key and its models."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from companion import Cancel
from companion.errors import CompanionError
from companion.values import Check, Report
from ui.dialogs.basic import confirm, dialog
from ui.dialogs.encrypting import secret_field
from ui.dialogs.progress import with_progress
from ui.settings.controls import choice, field, heading, switch
from ui.widgets.basic import STRETCH, Button, column, label, row
from ui.widgets.page import Page, card, stacked
from ui.wording import TEMPERATURES, plain

if TYPE_CHECKING:
    from companion import Companion
    from companion.settings import Settings


@dataclass(frozen=True)
class Loaded:
    settings: "Settings"
    chat: list[str]
    embedding: list[str]
    remarks: list[str]


class ModelsPage(Page[Loaded]):
    setup_wanted = Signal()
    asks_server = True

    def fetch(self, app: "Companion") -> Loaded:
        variables = filter(None, map(app.settings.overridden_by, ("host", "model", "embed_model")))
        remarks = [f"{name} is set, and overrides what is chosen here." for name in variables]
        try:
            return Loaded(app.settings.current(), app.setup.installed(), app.setup.installed("embedding"), remarks)
        except CompanionError as error:
            return Loaded(app.settings.current(), [], [], [plain(error), *remarks])

    def build(self, loaded: Loaded) -> QWidget:
        own, chat = (self, loaded.settings), {name: name for name in loaded.chat}
        embedders = {"": "None: by keywords alone"} | {name: name for name in loaded.embedding}
        return stacked(
            [
                *(label(remark, "caption") for remark in loaded.remarks),
                heading("Models"),
                card(
                    choice(*own, "model", "To talk, unless a space has its own", chat),
                    choice(*own, "embed_model", "To recall by meaning", embedders),
                    choice(*own, "spectator_model", "For the observer", {"": "The one that talks"} | chat),
                    field(*own, "context_tokens", "Tokens that a model holds at once"),
                    choice(*own, "temperature", "Temperature: how freely replies vary", TEMPERATURES),
                    switch(*own, "thinking", "Let a model think before it replies, if it can"),
                    row(
                        Button("Get another model…", self.setup_wanted.emit, icon="download-simple"),
                        Button("Check this model", self._check_model, icon="gauge"),
                        STRETCH,
                    ),
                ),
                heading("Server"),
                card(
                    field(*own, "host", "Ollama's address", "This computer"),
                    label("Another computer's server is sent what I remember for each reply.", "caption"),
                    switch(*own, "allow_cloud_models", "Allow models that run in Ollama's cloud"),
                    row(Button("Set the server's key…", self._ask_for_key, icon="key"), STRETCH),
                ),
            ]
        )

    def _check_model(self) -> None:
        def show(checks: list[Check]) -> None:
            window = dialog(self, title := "How this model does")
            findings = [label(each.detail, "" if each.ok else "problem") for each in checks]
            close = row(STRETCH, Button("Close", window.accept))
            window.setLayout(column(label(title, "heading"), *findings, close, spacing=10, margins=(22, 18, 22, 18)))
            window.open()

        def check(app: "Companion", report: Report, cancel: Cancel) -> list[Check]:
            return app.setup.check_model("", report, cancel)

        with_progress(self, self.bridge, "Checking the model", check, show, self.fail)

    def _ask_for_key(self) -> None:
        def save() -> None:
            key = secret.text().strip()
            self.bridge.run(
                self, lambda app: app.setup.set_api_key(key), lambda _: self.tell("Saved."), self.fail, slow=True
            )

        secret = secret_field("Key")
        confirm(
            self,
            "The server's key",
            ["It is kept in the system keyring. An empty one removes it.", secret],
            "Save",
            save,
        )

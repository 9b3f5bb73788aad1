from collections.abc import Collection, Mapping
from itertools import count
from pathlib import Path

from companion import resources
from companion.cancel import Cancel
from companion.chat import personas, private
from companion.importing import character_cards
from companion.llm.replies.stream import Listener
from companion.runtime import Runtime
from companion.store.spaces import DEFAULT
from companion.values import TOOL_NAMES, Persona


class Personas:
    def __init__(self, rt: Runtime) -> None:
        self._rt = rt

    def get(self, name: str) -> Persona:
        with self._rt.db.read() as tx:
            return personas.named(tx, name)

    def add(self, name: str, *, like: str = personas.DEFAULT) -> Persona:
        with self._rt.db.write() as tx:
            model = personas.named(tx, like)
            return personas.add(tx, name, model.parts, model.tools, self._rt.clock())

    def import_card(self, path: str | Path) -> Persona:
        """A character card's JSON or PNG. If its name is taken, it gets a number."""
        name, parts = character_cards.read(Path(path))
        with self._rt.db.write() as tx:
            names = (f"{name} {number}" if number > 1 else name for number in count(1))
            free = next(each for each in names if not personas.find(tx, each))
            return personas.add(tx, free, parts, TOOL_NAMES, self._rt.clock())

    def edit(self, name: str, parts: Mapping[str, str], *, tools: Collection[str] | None = None) -> Persona:
        """Change these parts, and leave the others."""
        with self._rt.db.write() as tx:
            old = personas.named(tx, name)
            allowed = old.tools if tools is None else tools
            return personas.save(tx, old.name, {**old.parts, **parts}, allowed, self._rt.clock())

    def remove(self, name: str) -> None:
        """A shipped one goes back to how it was shipped."""
        with self._rt.db.write() as tx:
            personas.remove(tx, personas.named(tx, name))

    def preview(
        self,
        parts: Mapping[str, str],
        text: str = "",
        *,
        space: str = DEFAULT,
        listen: Listener = lambda _: None,
        cancel: Cancel | None = None,
    ) -> str:
        """How the space's model answers with these parts alone, and no memory. Nothing is stored."""
        chat = private.PrivateChat(self._rt, space, with_memory=False, parts=personas.checked(parts))
        reply = chat.say(text or resources.prompt("chat.audition"), listen=listen, cancel=cancel).reply
        return reply.text if reply else ""

    def list(self) -> list[Persona]:
        with self._rt.db.read() as tx:
            return personas.every(tx)

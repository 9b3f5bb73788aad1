"""The system message: the head of the prompt, which stays the same for a whole session."""

from dataclasses import asdict, dataclass
from string import Template
from typing import Any

from companion import ids, resources
from companion.llm.budget import Budget
from companion.llm.requests import Line
from companion.memory import artifacts, catalogue
from companion.store import sessions
from companion.store.database import Transaction
from companion.store.tables import SpaceRow
from companion.text import tokens
from companion.text.quoting import one_line


@dataclass(frozen=True)
class System:
    wording: str
    memory: str
    shown: list[str]
    in_full: list[str]
    """Sessions whose whole artifact is here."""
    window: int
    """The budget's window when this was built. Under a smaller one it has to be built again."""

    @property
    def line(self) -> Line:
        """The persona comes last: a small model that ends on a list answers by adding to the list."""
        memory = resources.prompt("chat.memory", memory=self.memory) if self.memory else ""
        return Line("system", f"{memory}\n\n{self.wording}".lstrip())

    def stored(self) -> dict[str, Any]:
        return asdict(self)


def wording(space: SpaceRow, name: str, *, with_tools: bool) -> str:
    parts = resources.table(f"personas/{space.persona}")["parts"].values()
    said = [Template(part).safe_substitute(name=one_line(name)) for part in parts]
    if with_tools:
        said.append(resources.prompt("chat.invitation"))
    return " ".join(said)


def build(tx: Transaction, space: SpaceRow, said: str, budget: Budget, follows_id: int | None) -> System:
    past = catalogue.build(tx, space.id, budget.catalogue)
    memory, shown = [past.text], list(past.ids)
    artifact = sessions.artifact(tx, follows_id) if follows_id else None
    if artifact and artifact.model and (prose := artifacts.prose(artifact)) not in past.text:
        ref = ids.session_id(artifact.session_id)
        memory.append(tokens.shorten(resources.prompt("chat.continues", id=ref, notes=prose), budget.page // 2))
        shown.append(ref)
    return System(said, "\n".join(memory), shown, list(past.in_full), budget.window)


def reuse(stored: dict[str, Any] | None, budget: Budget) -> System | None:
    return System(**stored) if stored and stored["window"] <= budget.window else None

"""What the server says about its models."""

import re
from dataclasses import dataclass

from companion.errors import InvalidInput
from companion.llm.client import Client


@dataclass(frozen=True)
class Listed:
    name: str
    size: int
    digest: str
    cloud: bool


@dataclass(frozen=True)
class Model:
    name: str
    digest: str
    window: int | None
    capabilities: frozenset[str]
    cloud: bool

    def require_chat(self) -> None:
        if self.capabilities == {"embedding"}:
            raise InvalidInput(f"{self.name} makes embeddings and can't chat. Choose another model.")


def listed(client: Client) -> list[Listed]:
    return [
        Listed(name, entry.get("size") or 0, entry.get("digest") or "", bool(entry.get("remote_host")) or _cloud(name))
        for entry in client.call("/api/tags").get("models") or []
        if (name := entry.get("name") or entry.get("model"))
    ]


def describe(client: Client, name: str) -> Model:
    shown = client.call("/api/show", {"model": name})
    entry = next((each for each in listed(client) if same(each.name, name)), None)
    info = shown.get("model_info") or {}
    return Model(
        name=name,
        digest=entry.digest if entry else "",
        window=next((size for key, size in info.items() if re.fullmatch(r"[^.]+\.context_length", key)), None),
        capabilities=frozenset(shown.get("capabilities") or ()),
        cloud=bool(shown.get("remote_host")) or _cloud(name) or bool(entry and entry.cloud),
    )


def same(one: str, other: str) -> bool:
    return one.casefold().removesuffix(":latest") == other.casefold().removesuffix(":latest")


def _cloud(name: str) -> bool:
    return name.casefold().endswith("cloud")

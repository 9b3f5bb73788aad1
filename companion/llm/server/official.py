"""The `ollama` package, with the fields and the endpoint that it lacks."""

import os
from collections.abc import Iterator

from pydantic import BaseModel, Field

from companion.llm.requests import Json

# On import the package builds a client from these, and fails on a SOCKS proxy or on `OLLAMA_HOST=::`.
_hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.upper().endswith(("_PROXY", "OLLAMA_HOST"))}
try:
    import ollama
finally:
    os.environ.update(_hidden)

from ollama._types import ChatRequest, GenerateRequest  # noqa: E402

ResponseError = ollama.ResponseError


class _WholeChat(ChatRequest):
    """With both off, a prompt that overflows is refused, where the server would cut it in silence."""

    # The package's own type would open a picture whose Base64 happened to be the name of a file.
    messages: list[Json]
    truncate: bool = False
    shift: bool = False


class _WholeGenerate(GenerateRequest):
    truncate: bool = False
    shift: bool = False


class Part(ollama.GenerateResponse):
    """A part of a reply from either endpoint. Its message is left unchecked, since a tool call may be malformed."""

    message: Json | None = None


class Entry(ollama.ListResponse.Model):
    remote_host: str | None = None


class _Entries(BaseModel):
    models: list[Entry] | None = None


class Shown(ollama.ShowResponse):
    modelinfo: Json | None = Field(None, alias="model_info")
    remote_host: str | None = None
    system: str | None = None


class _Version(BaseModel):
    version: str = ""


class Ollama(ollama.Client):
    def version(self) -> str:
        return self._request(_Version, "GET", "/api/version").version

    def entries(self) -> list[Entry]:
        return self._request(_Entries, "GET", "/api/tags").models or []

    def shown(self, model: str) -> Shown:
        return self._request(Shown, "POST", "/api/show", json={"model": model})

    def reply(self, fields: Json) -> Iterator[Part]:
        """From /api/chat if the fields have messages, and otherwise from /api/generate."""
        path, kind = ("/api/chat", _WholeChat) if "messages" in fields else ("/api/generate", _WholeGenerate)
        body = kind.model_validate(fields | {"stream": True}).model_dump(exclude_none=True)
        return self._request(Part, "POST", path, json=body, stream=True)

"""Ollama, through the `ollama` package. What the package drops from a model's description is read as plain JSON."""

import json
import os
import re
from base64 import b64decode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import httpx
from pydantic import ValidationError

from companion.cancel import Cancel
from companion.errors import ModelError, SetupNeeded
from companion.llm.backends.backend import Call, Program
from companion.llm.backends.http import QUICK_SECONDS, Http, Refusal
from companion.llm.requests import MALFORMED_CALL, Ending, Json, Line, Part, Request, ToolCall
from companion.llm.server import models
from companion.llm.server.address import Address
from companion.llm.server.models import Model

# On import the package builds a client from these, and fails on a SOCKS proxy or on `OLLAMA_HOST=::`.
_hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.upper().endswith(("_PROXY", "OLLAMA_HOST"))}
try:
    import ollama
finally:
    os.environ.update(_hidden)

# The first that reports a model's capabilities.
OLDEST = (0, 6, 4)
# Before this version, /api/chat ignores `format` on some thinking models while thinking is off.
_CHAT_APPLIES_FORMAT = (0, 31, 2)


class Ollama:
    def __init__(self, address: Address, patience: float = 600, authorization: str | None = None) -> None:
        self.address = address
        self._http = Http(address, patience, authorization, "Ollama", "Ollama's")

    def program(self) -> Program:
        if not (version := self._http.json("/api/version").get("version")):
            raise self._http.garbled()
        return Program("Ollama", str(version))

    def names(self) -> list[str]:
        return list(self._entries())

    def models(self) -> list[Model]:
        found = []
        for name, entry in self._entries().items():
            with suppress(ModelError):
                found.append(self._model(name, entry, ""))
        return found

    def describe(self, name: str) -> Model:
        version = self.program().version
        if any(numbers := _numbers(version)) and numbers < OLDEST:  # A build from source says 0.0.0.
            oldest = ".".join(map(str, OLDEST))
            raise SetupNeeded(f"Ollama {version} is too old: Companion needs {oldest} or later. Update it.")
        entry = next((entry for listed, entry in self._entries().items() if models.same(listed, name)), {})
        return self._model(name, entry, version)

    def is_loaded(self, name: str) -> bool:
        with self._calling(QUICK_SECONDS) as client:
            return any(models.same(each.name or each.model or "", name) for each in client.ps().models)

    def gpu_share(self) -> float | None:
        """How much of the loaded models is on a GPU. None if no model is loaded."""
        with self._calling(QUICK_SECONDS) as client:
            loaded = client.ps().models
        size = sum(each.size or 0 for each in loaded)
        return sum(each.size_vram or 0 for each in loaded) / size if size else None

    def bypasses_chat(self, request: Request, model: Model) -> bool:
        """/api/generate applies the schema where /api/chat doesn't."""
        needs_it = request.insist_on_schema and "thinking" in model.capabilities and not request.think
        return needs_it and _numbers(model.server_version) < _CHAT_APPLIES_FORMAT

    def reply(self, call: Call, cancel: Cancel) -> Iterator[Part]:
        """Every request has the same load options, so the model is never reloaded."""
        request, model = call.request, call.model
        # After a bare choice, a model may write tabs for as long as Ollama's grammar lets it.
        stop = {"stop": ["\t"]} if request.schema and "enum" in request.schema else {}
        fields: Json = {
            "format": request.schema,
            "keep_alive": call.keep_alive,
            "options": {**request.sampling, **stop, "num_ctx": call.window, "num_predict": request.max_tokens},
        }
        if "thinking" in model.capabilities:
            fields["think"] = "low" if model.always_thinks and not request.think else request.think
        with self._calling(None, cancel, model.name) as client:
            if self.bypasses_chat(request, model):
                system, *said = request.lines
                prompt = "\n\n".join(f"{line.role}: {line.content}" for line in said)
                for part in client.generate(model.name, prompt, system=system.content, stream=True, **fields):
                    yield Part(part.response or "", part.thinking or "", ending=_ending(part))
            else:
                messages = list(map(_message, request.lines))
                yield from _parts(client.chat(model.name, messages, tools=request.tools, stream=True, **fields))

    def embed(
        self, model: str, texts: list[str], keep_alive: int, seconds: float, cancel: Cancel
    ) -> Sequence[Sequence[float]]:
        with self._calling(seconds, cancel, model) as client:
            return client.embed(model, texts, truncate=False, keep_alive=keep_alive).embeddings

    def pull(self, model: str, cancel: Cancel) -> Iterator[Json]:
        with self._calling(None, cancel, model) as client:
            yield from (part.model_dump() for part in client.pull(model, stream=True))

    def create(self, model: str, source: Json, cancel: Cancel) -> Iterator[Json]:
        with self._calling(None, cancel, model) as client:
            yield from (part.model_dump() for part in client.create(model, stream=True, **source))

    def upload(self, path: Path, cancel: Cancel) -> str:
        """Returns the digest by which `create` knows the file."""
        with self._calling(None, cancel) as client:
            return client.create_blob(path)

    def unload(self, model: str) -> None:
        with self._calling(None, model=model) as client:
            client.generate(model, keep_alive=0)

    def remove(self, model: str) -> None:
        with self._calling(None, model=model) as client:
            client.delete(model)

    def _entries(self) -> dict[str, Json]:
        listed = self._http.json("/api/tags").get("models") or ()
        with self._http.understanding():
            return {name: entry for entry in listed if (name := entry.get("name") or entry.get("model"))}

    def _model(self, name: str, entry: Json, version: str) -> Model:
        shown = self._http.json("/api/show", {"model": name}, name)
        with self._http.understanding():
            info, details = shown.get("model_info") or {}, shown.get("details") or {}
            cloud = bool(shown.get("remote_host") or entry.get("remote_host")) or name.casefold().endswith("cloud")
            windows = (size for key, size in info.items() if re.fullmatch(r"[^.]+\.context_length", key))
            return Model(
                name=name,
                digest=entry.get("digest") or "",
                window=next(windows, None),
                capabilities=models.usable(shown.get("capabilities") or (), name, shown.get("template") or ""),
                cloud=cloud,
                ignores_format=cloud or details.get("format") == "safetensors",
                always_thinks=details.get("family") in ("gptoss", "gpt-oss"),
                own_system=shown.get("system") or "",
                parameters=info.get("general.parameter_count"),
                size=int(entry.get("size") or 0),
                server_version=version,
            )

    @contextmanager
    def _calling(self, seconds: float | None, cancel: Cancel | None = None, model: str = "") -> Iterator[ollama.Client]:
        with self._http.calling(partial(ollama.Client, auth=_never_cut), seconds, cancel, model) as client:
            try:
                yield client
            except ollama.ResponseError as error:
                raise Refusal(error.error, error.status_code if error.status_code > 0 else None) from None


def _never_cut(request: httpx.Request) -> httpx.Request:
    """With both off, a prompt that overflows is refused, where the server would cut it in silence.

    The package has no arguments for them, and `auth` is the one hook of httpx's that may replace a request.
    """
    if not request.url.path.endswith(("/api/chat", "/api/generate")):
        return request
    body = json.loads(request.content) | {"truncate": False, "shift": False}
    headers = {name: value for name, value in request.headers.items() if name != "content-length"}
    return httpx.Request(request.method, request.url, headers=headers, json=body, extensions=request.extensions)


def _message(line: Line) -> Json:
    return {
        "role": line.role,
        "content": line.content,
        "tool_calls": [{"function": {"name": call.name, "arguments": call.arguments}} for call in line.calls],
        "tool_name": line.tool_name,
        # As text, a picture that happened to be the name of a file would have that file opened.
        "images": [b64decode(picture) for picture in line.pictures],
    }


def _parts(responses: Iterator[ollama.ChatResponse]) -> Iterator[Part]:
    try:
        for each in responses:
            said = each.message
            calls = tuple(ToolCall(call.function.name, call.function.arguments) for call in said.tool_calls or ())
            yield Part(said.content or "", said.thinking or "", calls, _ending(each))
    except ValidationError as error:
        if "tool_calls" not in error.errors()[0]["loc"]:
            raise
        yield Part(calls=(MALFORMED_CALL,), ending=Ending(finished=True))


def _ending(part: ollama.ChatResponse | ollama.GenerateResponse) -> Ending | None:
    if not part.done:
        return None
    return Ending(
        finished=part.done_reason == "stop",
        prompt_tokens=part.prompt_eval_count or 0,
        reading_seconds=(part.prompt_eval_duration or 0) / 1e9,
        written_tokens=part.eval_count or 0,
        writing_seconds=(part.eval_duration or 0) / 1e9,
        loading_seconds=(part.load_duration or 0) / 1e9,
    )


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"[0-9]+", version)[:3]))

"""Calls to Ollama that can be cancelled, with every failure turned into an error that names its cause."""

import socket
import ssl
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import httpx

from companion.cancel import Cancel
from companion.errors import (
    ModelError,
    ModelMissing,
    ReplyCutOff,
    RequestRefused,
    ServerDown,
    ServerSlow,
    WindowOverflow,
)
from companion.llm.requests import Json
from companion.llm.server.address import Address
from companion.llm.server.official import Entry, Ollama, ResponseError, Shown

CONNECT_SECONDS = 5
# For calls that run no model.
QUICK_SECONDS = 15
# The package takes these for the end of a line, and a reply can hold them.
_LINE_BREAKS = {chr(code).encode(): rb"\u%04x" % code for code in (0x85, 0x2028, 0x2029)}


class Client:
    def __init__(self, address: Address, patience: float = 600, authorization: str | None = None) -> None:
        self.address = address
        self._patience = patience
        self._authorization = authorization

    def version(self) -> str:
        with self._calling(QUICK_SECONDS) as server:
            return server.version()

    def entries(self) -> list[Entry]:
        with self._calling(QUICK_SECONDS) as server:
            return server.entries()

    def show(self, model: str) -> Shown:
        with self._calling(QUICK_SECONDS, model=model) as server:
            return server.shown(model)

    def gpu_share(self) -> float | None:
        """How much of the loaded models is on a GPU. None if no model is loaded."""
        with self._calling(QUICK_SECONDS) as server:
            loaded = server.ps().models
        size = sum(each.size or 0 for each in loaded)
        return sum(each.size_vram or 0 for each in loaded) / size if size else None

    def loaded(self) -> list[str]:
        with self._calling(QUICK_SECONDS) as server:
            return [each.name or each.model or "" for each in server.ps().models]

    def reply(self, fields: Json, cancel: Cancel | None = None) -> Iterator[Json]:
        with self._calling(self._patience, cancel, fields["model"]) as server:
            yield from (part.model_dump() for part in server.reply(fields))

    def embed(
        self, model: str, texts: list[str], keep_alive: int, seconds: float, cancel: Cancel
    ) -> Sequence[Sequence[float]]:
        with self._calling(seconds, cancel, model) as server:
            return server.embed(model, texts, truncate=False, keep_alive=keep_alive).embeddings

    def pull(self, model: str, cancel: Cancel) -> Iterator[Json]:
        with self._calling(self._patience, cancel, model) as server:
            yield from (part.model_dump() for part in server.pull(model, stream=True))

    def create(self, model: str, source: Json, cancel: Cancel) -> Iterator[Json]:
        with self._calling(self._patience, cancel, model) as server:
            yield from (part.model_dump() for part in server.create(model, stream=True, **source))

    def upload(self, path: Path, cancel: Cancel) -> str:
        """Returns the digest by which `create` knows the file."""
        with self._calling(self._patience, cancel) as server:
            return server.create_blob(path)

    @contextmanager
    def _calling(self, seconds: float, cancel: Cancel | None = None, model: str = "") -> Iterator[Ollama]:
        """Each call has a connection of its own, so that cancelling can cut it."""
        seconds, cancel = min(seconds, self._patience), cancel or Cancel()
        connection = _Connection(cancel, self._authorization)
        with self._open(connection, seconds) as server:
            try:
                with cancel.calling(connection.cut):
                    yield server
            except ResponseError as error:
                raise self._refusal(error, model) from error
            except (httpx.HTTPError, ConnectionError) as error:
                cancel.check()
                raise self._failure(error, seconds) from error
            except (ValueError, TypeError, AttributeError) as error:
                cancel.check()
                raise ReplyCutOff(
                    f"The server at {self.address.url} sent something that is not Ollama's JSON. "
                    "Check the address, and retry."
                ) from error
        cancel.check()

    def _open(self, connection: "_Connection", seconds: float) -> Ollama:
        try:
            return Ollama(
                self.address.url,
                timeout=httpx.Timeout(seconds, connect=CONNECT_SECONDS),
                follow_redirects=False,
                trust_env=not self.address.local,  # A proxy would capture loopback.
                verify=_certificates() if self.address.url.startswith("https") else False,
                event_hooks={"request": [connection.before_request], "response": [_keep_lines_whole]},
            )
        except (ImportError, ValueError, httpx.InvalidURL) as error:
            raise ServerDown(
                f"Can't connect to {self.address.url}: {error} Check the address and any proxy variables."
            ) from error

    def _failure(self, error: Exception, seconds: float) -> ModelError:
        url = self.address.url
        if isinstance(error, ConnectionError | httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError):
            return ServerDown(f"Can't reach Ollama at {url}. Start it, or run `companion setup`.")
        if isinstance(error, httpx.TimeoutException):
            return ServerSlow(
                f"Ollama at {url} said nothing for {seconds:g} seconds. Try again, choose a smaller model, "
                "or raise server_timeout_seconds."
            )
        return ReplyCutOff(f"The connection to Ollama at {url} broke off. Check that it is running, and retry.")

    def _refusal(self, error: ResponseError, model: str) -> ModelError:
        url, reason = self.address.url, str(error.error)
        if error.status_code in (401, 403):
            return RequestRefused(
                f"The server at {url} refused access. Check the password in its address, "
                "or set its key with `companion config key`."
            )
        if not reason.strip() or reason.lstrip().startswith(("<", "{", "404 page")):
            return ServerDown(
                f"The server at {url} answered with HTTP {error.status_code}, and not as Ollama does. "
                "Check the address."
            )
        if error.status_code == 404 and model:
            return ModelMissing(
                f"The model {model} is not on the server at {url}. Run `companion setup` to get it or choose another."
            )
        # Ollama has no error codes, so its wording is all there is to tell an overflow by.
        kind = WindowOverflow if "context length" in reason or "context size" in reason else RequestRefused
        return kind(f"Ollama reported: {reason[:400].rstrip('.')}. Try again, or run `companion doctor`.")


class _Connection:
    """The socket under one request. Closing a response doesn't wake a blocked read; a shutdown does."""

    def __init__(self, cancel: Cancel, authorization: str | None) -> None:
        self._cancel = cancel
        self._authorization = authorization
        self._socket: socket.socket | None = None

    def before_request(self, request: httpx.Request) -> None:
        request.extensions["trace"] = self._trace
        request.headers.pop("Authorization", None)  # The package sends OLLAMA_API_KEY to any host.
        if self._authorization:
            request.headers["Authorization"] = self._authorization

    def cut(self) -> None:
        if self._socket:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)

    def _trace(self, event: str, info: Json) -> None:
        if event.endswith(("connect_tcp.complete", "start_tls.complete")):
            self._socket = info["return_value"].get_extra_info("socket")
            if self._cancel.is_set():
                self.cut()


def _keep_lines_whole(response: httpx.Response) -> None:
    if isinstance(response.stream, httpx.SyncByteStream) and "content-encoding" not in response.headers:
        response.stream = _EscapedBreaks(response.stream)


class _EscapedBreaks(httpx.SyncByteStream):
    def __init__(self, stream: httpx.SyncByteStream) -> None:
        self._stream = stream

    def __iter__(self) -> Iterator[bytes]:
        pending = b""
        for chunk in self._stream:
            lines, end, pending = (pending + chunk).rpartition(b"\n")
            yield _escaped(lines + end)
        yield _escaped(pending)

    def close(self) -> None:
        self._stream.close()


def _escaped(raw: bytes) -> bytes:
    for character, escape in _LINE_BREAKS.items():
        raw = raw.replace(character, escape)
    return raw


@cache
def _certificates() -> ssl.SSLContext:
    return httpx.create_ssl_context()

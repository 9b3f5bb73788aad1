"""Ollama's HTTP protocol, with every failure turned into an error that names its cause.

This uses httpx, not the `ollama` package, which fails to import under a SOCKS proxy, sends
OLLAMA_API_KEY to any host, drops the field that marks a cloud model, and can't be interrupted while the
server reads a prompt.
"""

import json
import socket
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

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
from companion.llm.address import Address

Json = dict[str, Any]

CONNECT_SECONDS = 5
# For calls that run no model.
QUICK_SECONDS = 15


class Client:
    def __init__(self, address: Address, patience: float = 600, api_key: str | None = None) -> None:
        self.address = address
        self._patience = patience
        try:
            self._http = httpx.Client(
                base_url=address.url,
                headers={"Authorization": f"Bearer {api_key}"} if api_key else {},
                trust_env=not address.local,  # A proxy would capture loopback.
                verify=address.url.startswith("https"),  # Loading certificates is slow, and HTTP needs none.
                limits=httpx.Limits(max_keepalive_connections=0),  # Each request's socket is its own to cut.
            )
        except (ImportError, ValueError, httpx.InvalidURL) as error:
            raise ServerDown(
                f"Can't connect to {address.url}: {error} Check the address, the key and any proxy variables."
            ) from error

    def close(self) -> None:
        self._http.close()

    def version(self) -> str:
        return str(self.call("/api/version").get("version", ""))

    def call(
        self, path: str, body: Json | None = None, seconds: float = QUICK_SECONDS, cancel: Cancel | None = None
    ) -> Json:
        with self._request(path, body, min(seconds, self._patience), cancel) as response:
            return self._parse(response.read())

    def stream(self, path: str, body: Json, cancel: Cancel | None = None) -> Iterator[Json]:
        with self._request(path, body, self._patience, cancel) as response:
            pending = b""
            # Not iter_lines, which also breaks at U+0085 and U+2028, and those can be in a reply.
            for chunk in response.iter_bytes():
                *lines, pending = (pending + chunk).split(b"\n")
                yield from (self._parse(line) for line in lines if line.strip())
            if pending.strip():
                yield self._parse(pending)

    def upload(self, digest: str, content: Iterable[bytes], cancel: Cancel) -> None:
        with self._request(f"/api/blobs/{digest}", None, self._patience, cancel, content):
            pass

    @contextmanager
    def _request(
        self,
        path: str,
        body: Json | None,
        seconds: float,
        cancel: Cancel | None,
        content: Iterable[bytes] | None = None,
    ) -> Iterator[httpx.Response]:
        cancel = cancel or Cancel()
        line = _Line(cancel)
        try:
            with (
                cancel.calling(line.cut),
                self._http.stream(
                    "GET" if body is None and content is None else "POST",
                    path,
                    json=body,
                    content=content,
                    timeout=httpx.Timeout(seconds, connect=CONNECT_SECONDS),
                    extensions={"trace": line.trace},
                ) as response,
            ):
                if not response.is_success:
                    raise self._refusal(response, body)
                yield response
        except httpx.HTTPError as error:
            cancel.check()
            raise self._failure(error, seconds) from error
        cancel.check()

    def _failure(self, error: httpx.HTTPError, seconds: float) -> ModelError:
        url = self.address.url
        if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError):
            return ServerDown(f"Can't reach Ollama at {url}. Start it, or run `companion setup`.")
        if isinstance(error, httpx.TimeoutException):
            return ServerSlow(
                f"Ollama at {url} said nothing for {seconds:g} seconds. Try again, choose a smaller model, "
                "or raise server_timeout_seconds."
            )
        return ReplyCutOff(f"The connection to Ollama at {url} broke off. Check that it is running, and retry.")

    def _refusal(self, response: httpx.Response, body: Json | None) -> ModelError:
        if response.status_code in (401, 403):
            return RequestRefused(
                f"The server at {self.address.url} refused access. Set its key with `companion config key`."
            )
        try:
            reason = str(json.loads(response.read())["error"])
        except (ValueError, KeyError, TypeError):
            return ServerDown(
                f"The server at {self.address.url} answered with HTTP {response.status_code}, and not as "
                "Ollama does. Check the address."
            )
        if response.status_code == 404 and body and "model" in body:
            return ModelMissing(
                f"The model {body['model']} is not on the server at {self.address.url}. "
                "Run `companion setup` to get it or choose another."
            )
        return _server_error(reason)

    def _parse(self, raw: bytes) -> Json:
        try:
            part = json.loads(raw)
        except ValueError:
            part = None
        if not isinstance(part, dict):
            raise ReplyCutOff(
                f"The server at {self.address.url} sent something that is not Ollama's JSON. "
                "Check the address, and retry."
            )
        if part.get("error"):
            raise _server_error(str(part["error"]))
        return part


def _server_error(reason: str) -> ModelError:
    # Ollama has no error codes, so its wording is all there is to tell an overflow by.
    kind = WindowOverflow if "context length" in reason or "context size" in reason else RequestRefused
    return kind(f"Ollama reported: {reason[:400].rstrip('.')}. Try again, or run `companion doctor`.")


class _Line:
    """The socket under one request. Closing a response doesn't wake a blocked read; a shutdown does."""

    def __init__(self, cancel: Cancel) -> None:
        self._cancel = cancel
        self._socket: socket.socket | None = None

    def trace(self, event: str, info: Json) -> None:
        if event.endswith(("connect_tcp.complete", "start_tls.complete")):
            self._socket = info["return_value"].get_extra_info("socket")
            if self._cancel.is_set():
                self.cut()

    def cut(self) -> None:
        if self._socket:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)

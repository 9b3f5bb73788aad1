"""The server that the settings point at, and the models on it."""

import os
import re
import threading
import time
from base64 import b64encode
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from companion import secrets
from companion.errors import CloudRefused, CompanionError, ServerSlow, SetupNeeded
from companion.home import Home
from companion.llm.server import models
from companion.llm.server.address import Address, parse_address
from companion.settings import SettingsFile
from companion.text.quoting import storable

if TYPE_CHECKING:
    from companion.llm.server.client import Client

# The first that reports a model's capabilities.
OLDEST_OLLAMA = (0, 6, 4)
# Past the idle boundary, this leaves time to start distilling while the chat is still cached.
_GRACE_SECONDS = 300
# A name can be pointed at another model, even a cloud one, so what we know of it goes stale.
_DESCRIPTION_SECONDS = 60
_SILENCE_SECONDS = 3


def key_name(address: Address) -> str:
    return f"api-key {address.url}"


class Server:
    def __init__(self, home: Home, settings: SettingsFile) -> None:
        self._home = home
        self._settings = settings
        self._lock = threading.Lock()
        self._silence: tuple[float, str] | None = None
        self._clients: dict[Hashable, Client] = {}
        self._versions: dict[Address, tuple[int, ...]] = {}
        self._described: dict[Hashable, tuple[float, models.Model]] = {}

    @property
    def keep_alive(self) -> int:
        """Seconds for which a model, and with it the chat's cached prefix, should stay loaded."""
        return round(self._settings.current().idle_minutes * 60 + _GRACE_SECONDS)

    def client(self) -> "Client":
        """Starts the server if it is ours to start."""
        from companion.llm.server.client import Client  # Late: it is slow to import, and many commands call no model.

        address, patience = self._address(), self._settings.current().server_timeout_seconds
        with self._lock:
            if (key := (address, patience, self._settings.host_changes)) not in self._clients:
                self._clients[key] = Client(address, patience, self._authorization(address))
            return self._clients[key]

    def version(self) -> tuple[int, ...]:
        client = self.client()
        if client.address not in self._versions:
            self._versions[client.address] = tuple(map(int, re.findall(r"[0-9]+", client.version())[:3]))
        return self._versions[client.address]

    def model(self, name: str) -> models.Model:
        """Refuses a cloud model, unless the user has chosen to allow them."""
        client = self.client()
        asked, model = self._described.get((client.address, name), (0.0, None))
        if model is None or time.monotonic() - asked > _DESCRIPTION_SECONDS:
            model = self._describe(client, storable(name))
            self._described[client.address, name] = time.monotonic(), model
        if model.cloud and not self._settings.current().allow_cloud_models:
            raise CloudRefused(
                f"{name} runs in the cloud, so your memory would leave this machine. Choose a local model, "
                "or allow it with `companion config set allow_cloud_models true`."
            )
        return model

    @contextmanager
    def kept_running(self) -> Iterator[None]:
        """For a download, which can outlast the time after which a managed server stops."""
        over = threading.Event()

        def renew() -> None:
            while not over.wait(_GRACE_SECONDS / 2):
                with suppress(CompanionError):
                    self._address()

        threading.Thread(target=renew, name="keep-ollama", daemon=True).start()
        try:
            yield
        finally:
            over.set()

    def reset(self) -> None:
        """Drop what is known of the server, its key and its models."""
        with self._lock:
            self._versions.clear()
            self._clients.clear()
            self._described.clear()

    def _describe(self, client: "Client", name: str) -> models.Model:
        """A turn asks several times. A silent server is waited for once."""
        if self._silence and time.monotonic() < self._silence[0]:
            raise ServerSlow(self._silence[1])
        try:
            self._versions.pop(client.address, None)
            if any(version := self.version()) and version < OLDEST_OLLAMA:  # A build from source says 0.0.0.
                found, oldest = (".".join(map(str, each)) for each in (version, OLDEST_OLLAMA))
                raise SetupNeeded(f"Ollama {found} is too old: Companion needs {oldest} or later. Update it.")
            return models.describe(client, name)
        except ServerSlow as error:
            self._silence = time.monotonic() + _SILENCE_SECONDS, str(error)
            raise

    def _address(self) -> Address:
        settings = self._settings.current()
        address = parse_address(settings.host)
        if settings.host or settings.server == "external":
            return address
        from companion.llm.install import managed_server

        if settings.server == "installed" and managed_server.answers(address):
            return address
        binary = (
            managed_server.private_binary(self._home)
            if settings.server == "private"
            else managed_server.installed_binary()
        )
        return managed_server.ensure_running(self._home, binary, self.keep_alive + settings.server_timeout_seconds)

    def _authorization(self, address: Address) -> str | None:
        if not self._settings.current().host:
            return None
        if address.user:
            return "Basic " + b64encode(f"{address.user}:{self._settings.host_password()}".encode()).decode()
        key = os.environ.get("COMPANION_API_KEY") or secrets.read(key_name(address))
        if key and not (key.isascii() and key.isprintable()):
            raise SetupNeeded("The server's key is not one line of plain ASCII. Copy it again.")
        return f"Bearer {key}" if key else None

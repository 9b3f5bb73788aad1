"""From nothing to a working server and models."""

from contextlib import suppress

import psutil

from companion import resources
from companion.errors import ModelError
from companion.home import Home
from companion.llm import managed, models
from companion.llm.address import parse_address
from companion.llm.client import Client
from companion.llm.install import download
from companion.settings import Settings
from companion.values import ModelOffer, ServerStatus


def locate(home: Home, settings: Settings, client: Client | None = None) -> ServerStatus:
    """Looks, and starts nothing."""
    address = parse_address(settings.host)
    if settings.host:
        with suppress(ModelError):
            if client and client.version():
                return ServerStatus("running", address.url)
        return ServerStatus("unreachable", address.url)
    if settings.server != "private" and managed.answers(address):
        return ServerStatus("running", address.url)
    found = managed.installed_binary() or managed.private_binary(home)
    return ServerStatus("installed" if found else "absent", address.url)


def installed(client: Client, capability: str) -> list[ModelOffer]:
    """The server's local models that can do this, largest first."""
    offers = []
    for entry in sorted(models.listed(client), key=lambda entry: -entry.size):
        with suppress(ModelError):
            if not entry.cloud and capability in client.call("/api/show", {"model": entry.name}).get(
                "capabilities", ()
            ):
                offers.append(ModelOffer(entry.name, "installed", entry.size / 1e9))
    return offers


def offers(client: Client) -> list[ModelOffer]:
    table, present = resources.table("models"), installed(client, "completion")
    memory_gb = psutil.virtual_memory().total / 2**30
    best = next(entry for entry in table["chat"] if entry["memory_gb"] <= memory_gb)
    to_get = [ModelOffer(best["name"], "recommended", best["download_gb"]), starter()]
    return present + [offer for offer in to_get if not any(models.same(offer.name, have.name) for have in present)]


def starter() -> ModelOffer:
    table = resources.table("models")["starter"]
    return ModelOffer(table["chat"], "starter", table["models"][table["chat"]]["download_gb"])


def is_outgrown(model: str) -> bool:
    return any(models.same(model, each) for each in resources.table("models")["starter"]["outgrown"])


def embedders_for(client: Client, chat_model: str) -> list[str]:
    """What to try, in order: one that is already there, and then one from the chat model's source."""
    table = resources.table("models")
    pulled = [] if download.is_starter(chat_model) else [table["embedder"]["name"]]
    return [*(offer.name for offer in installed(client, "embedding")), *pulled, table["starter"]["embedder"]]

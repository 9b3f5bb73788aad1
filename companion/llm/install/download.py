"""Getting a model onto the server: a pull from Ollama's registry, or a build from Hugging Face weights."""

import hashlib
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

from companion import resources
from companion.cancel import Cancel
from companion.errors import DiskFull, ReplyCutOff, RequestRefused
from companion.home import writing
from companion.llm.client import Client, Json
from companion.llm.install import weights
from companion.values import Progress

Report = Callable[[Progress], None]

_BLOCK = 1 << 22
_CONVERTED = "model.gguf"


def is_starter(model: str) -> bool:
    return model in resources.table("models")["starter"]["models"]


def get_model(client: Client, model: str, scratch: Path, report: Report, cancel: Cancel) -> None:
    if not is_starter(model):
        _follow(client, "/api/pull", {"model": model}, f"Downloading {model}", report, cancel)
        return
    entry, folder = resources.table("models")["starter"]["models"][model], scratch / model.replace(":", "-")
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    if "pull" in entry and _pulled(client, model, entry["pull"], folder, report, cancel):
        source: Json = {"from": entry["pull"]["name"]}
    else:
        source = _upload_weights(client, model, entry, folder, report, cancel)
    if "parameters" in entry:
        source["parameters"] = entry["parameters"]
    _follow(client, "/api/create", {"model": model, **source}, f"Preparing {model}", report, cancel)
    shutil.rmtree(folder)


def _pulled(client: Client, model: str, pull: Json, folder: Path, report: Report, cancel: Cancel) -> bool:
    """False if the registry can't be reached. A pull that breaks off raises, since it is the quicker one to resume."""
    began = False

    def watch(step: Progress) -> None:
        nonlocal began
        began = began or step.total > 0
        report(step)

    if client.address.local:
        _require_space(model, folder, pull["disk_gb"])
    try:
        _follow(client, "/api/pull", {"model": pull["name"]}, f"Downloading {model}", watch, cancel)
    except RequestRefused:
        if began:
            raise
        return False
    return True


def _upload_weights(client: Client, model: str, entry: Json, folder: Path, report: Report, cancel: Cancel) -> Json:
    """Returns what /api/create needs to know of them."""
    _require_space(model, folder, entry["disk_gb"])
    if not (folder / _CONVERTED).exists():
        for name in entry["files"]:
            weights.fetch(entry["repository"], name, folder, f"Downloading {model}", report, cancel)
    names = entry["files"]
    if entry.get("converted_here"):
        _convert(model, folder, names, report, cancel)
        names = [_CONVERTED]
    source: Json = {"files": {name: _upload(client, model, folder / name, report, cancel) for name in names}}
    if "quantize" in entry:
        source["quantize"] = entry["quantize"]
    if "template" in entry:
        source["template"] = resources.text(f"templates/{entry['template']}.gotmpl")
    return source


def _convert(model: str, folder: Path, published: list[str], report: Report, cancel: Cancel) -> None:
    from companion.llm.install import granite

    def converted(done: int, total: int) -> None:
        cancel.check()
        report(Progress(f"Converting {model}", done, total))

    with writing(folder):
        if not (folder / _CONVERTED).exists():
            granite.write_gguf(folder, unfinished := folder / f"{_CONVERTED}.partial", converted)
            unfinished.replace(folder / _CONVERTED)
        for name in published:  # The server's copy needs their room.
            (folder / name).unlink(missing_ok=True)


def _require_space(model: str, folder: Path, needed_gb: float) -> None:
    """What an interrupted attempt left in `folder` counts towards it."""
    missing = needed_gb * 1e9 - sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    if (free := shutil.disk_usage(folder).free) < missing:
        raise DiskFull(
            f"Getting {model} needs {missing / 1e9:.1f} GB free on the disk of {folder}, "
            f"which has {free / 1e9:.1f} GB. Free some space."
        )


def _upload(client: Client, model: str, path: Path, report: Report, cancel: Cancel) -> str:
    def blocks(label: str) -> Iterator[bytes]:
        with path.open("rb") as file:
            while block := file.read(_BLOCK):
                cancel.check()
                report(Progress(label, file.tell(), size))
                yield block

    size, digest = path.stat().st_size, hashlib.sha256()
    for block in blocks(f"Checking {model}"):
        digest.update(block)
    client.upload(name := f"sha256:{digest.hexdigest()}", blocks(f"Handing {model} to Ollama"), cancel)
    return name


def _follow(client: Client, path: str, body: Json, label: str, report: Report, cancel: Cancel) -> None:
    succeeded = False
    for part in client.stream(path, body, cancel):
        report(Progress(label, part.get("completed") or 0, part.get("total") or 0))
        succeeded = part.get("status") == "success"
    if not succeeded:
        raise ReplyCutOff(f"{label} stopped before the end. Try again; it resumes.")

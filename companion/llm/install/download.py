"""Getting a model onto the server: a pull from Ollama's registry, or a build from Hugging Face weights."""

import hashlib
import io
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from companion import resources
from companion.cancel import Cancel
from companion.errors import DiskFull, DownloadFailed, ReplyCutOff
from companion.home import writing
from companion.llm.client import Client, Json
from companion.values import Progress

Report = Callable[[Progress], None]

# The weights, their copy on the server, the converted file and the quantised one are on disk together.
_DISK_PER_DOWNLOADED = 3.6
_BLOCK = 1 << 22


def is_starter(model: str) -> bool:
    return model in resources.table("models")["starter"]["models"]


def get_model(client: Client, model: str, scratch: Path, report: Report, cancel: Cancel) -> None:
    if is_starter(model):
        _build(client, model, scratch / model.replace(":", "-"), report, cancel)
    else:
        _follow(client, "/api/pull", {"model": model}, f"Downloading {model}", report, cancel)


def _follow(client: Client, path: str, body: Json, label: str, report: Report, cancel: Cancel) -> None:
    succeeded = False
    for part in client.stream(path, body, cancel):
        report(Progress(label, part.get("completed") or 0, part.get("total") or 0))
        succeeded = part.get("status") == "success"
    if not succeeded:
        raise ReplyCutOff(f"{label} stopped before the end. Try again; it resumes.")


def _build(client: Client, model: str, folder: Path, report: Report, cancel: Cancel) -> None:
    starter = resources.table("models")["starter"]
    entry = starter["models"][model]
    embeds = model == starter["embedder"]
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    needed = entry["download_gb"] * _DISK_PER_DOWNLOADED
    if shutil.disk_usage(folder).free < needed * 1e9:
        raise DiskFull(f"Preparing {model} needs {needed:.0f} GB free on the disk of {folder}. Free some space.")
    digests = {}
    for name in starter["embedder_files" if embeds else "chat_files"]:
        path = _fetch(entry["repository"], name, folder, f"Downloading {model}", report, cancel)
        report(Progress(f"Preparing {model}"))
        digest = hashlib.sha256()
        for block in _blocks(path, cancel):
            digest.update(block)
        digests[name] = f"sha256:{digest.hexdigest()}"
        client.upload(digests[name], _blocks(path, cancel), cancel)
    body: Json = {"model": model, "files": digests}
    if not embeds:
        body |= {
            "quantize": "q8_0",
            "template": resources.text(f"templates/chatml{'-tools' if entry['tools'] else ''}.gotmpl"),
            "parameters": {"stop": ["<|im_end|>", "<|im_start|>"], "temperature": 0.3, "repeat_penalty": 1.0},
        }
    _follow(client, "/api/create", body, f"Preparing {model}", report, cancel)
    shutil.rmtree(folder)


def _blocks(path: Path, cancel: Cancel) -> Iterator[bytes]:
    with path.open("rb") as file:
        while block := file.read(_BLOCK):
            cancel.check()
            yield block


def _fetch(repository: str, name: str, folder: Path, label: str, report: Report, cancel: Cancel) -> Path:
    from huggingface_hub import constants, hf_hub_download
    from tqdm import tqdm

    # The Xet transfer runs in native threads that an exception from the progress bar can't stop.
    constants.HF_HUB_DISABLE_XET = True
    constants.HF_HUB_DISABLE_TELEMETRY = True

    class Bar(tqdm):  # type: ignore[type-arg]
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(total=options.get("total"), initial=options.get("initial", 0), file=io.StringIO())

        def update(self, n: float | None = 1) -> None:
            cancel.check()
            super().update(n)
            report(Progress(label, int(self.n), int(self.total or 0)))

    cancel.check()
    try:
        return Path(hf_hub_download(repository, name, local_dir=folder, tqdm_class=Bar))
    except Exception as error:  # The hub raises its HTTP library's errors as well as its own.
        cancel.check()
        raise DownloadFailed(
            f"Couldn't download {name} of {repository} from Hugging Face: {error}. "
            "Check the network and the free disk space, and try again."
        ) from error

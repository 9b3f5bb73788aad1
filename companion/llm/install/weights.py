"""Downloading a model's published files from Hugging Face, going on from where an earlier attempt stopped."""

import hashlib
import io
from pathlib import Path
from typing import Any

from companion.cancel import Cancel
from companion.errors import DownloadFailed
from companion.values import Progress, Report


def fetch(repository: str, name: str, folder: Path, label: str, report: Report, cancel: Cancel) -> None:
    """`hf_hub_download` starts an interrupted file again from its first byte, so this uses the calls beneath it."""
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_url
    from huggingface_hub.file_download import http_get
    from tqdm import tqdm

    constants.HF_HUB_DISABLE_TELEMETRY = True

    class Bar(tqdm):  # type: ignore[type-arg]
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(total=options.get("total"), initial=options.get("initial", 0), file=io.StringIO())

        def update(self, n: float | None = 1) -> None:
            cancel.check()
            super().update(n)
            report(Progress(label, int(self.n), int(self.total or 0)))

    cancel.check()
    if (path := folder / name).exists():
        return
    try:
        published = get_hf_file_metadata(url := hf_hub_url(repository, name))
        # The version is in the name, so that parts of two versions are never joined.
        version = hashlib.sha256(str(published.etag).encode()).hexdigest()[:12]
        unfinished = path.with_name(f"{path.name}.{version}.partial")
        path.parent.mkdir(exist_ok=True)
        with unfinished.open("ab") as file:
            http_get(url, file, resume_size=file.tell(), expected_size=published.size, tqdm_class=Bar)
        unfinished.replace(path)
    except Exception as error:  # The hub raises its HTTP library's errors as well as its own.
        cancel.check()
        raise DownloadFailed(
            f"Couldn't download {name} of {repository} from Hugging Face: {error}. "
            "Check the network and the free disk space, and try again; it resumes."
        ) from error

"""The process that runs a managed Ollama, and stops it once nobody has used it for a while.

Windows and commands share it through the data folder: `server.json` says where it listens, the date of
`wanted-until` says how long to stay, and the keeper's lock says whether it is alive.
"""

import json
import os
import platform
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import psutil

from companion.home import Home, replace_file
from companion.store.locks import Locks

LOCK = "ollama-keeper"
_POLL_SECONDS = 0.5


def state_file(home: Home) -> Path:
    return home.ollama / "server.json"


def lease_file(home: Home) -> Path:
    """Its modification time lies in the future: the moment after which the server may stop."""
    return home.ollama / "wanted-until"


def keep(home: Home, binary: Path) -> None:
    with Locks(home).attempt(LOCK, wait=2) as taken:
        if not taken:
            return
        _stop_orphan(home)
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        port = _free_port()
        with (home.ollama / "server.log").open("wb") as log:
            server = psutil.Popen(
                [binary, "serve"],
                env=_environment(home, binary, port),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        try:
            state = {"port": port, "pid": server.pid, "started": server.create_time()}
            replace_file(state_file(home), json.dumps(state))
            while server.poll() is None and _wanted(home):
                time.sleep(_POLL_SECONDS)
        finally:
            state_file(home).unlink(missing_ok=True)
            _stop(server)


def _wanted(home: Home) -> bool:
    try:
        return lease_file(home).stat().st_mtime > time.time()
    except FileNotFoundError:
        return False


def _environment(home: Home, binary: Path, port: int) -> dict[str, str]:
    environment = {**os.environ, "OLLAMA_HOST": f"127.0.0.1:{port}", "OLLAMA_NO_CLOUD": "1"}
    # The first two would write prompts to the log.
    for name in ("OLLAMA_DEBUG", "OLLAMA_DEBUG_LOG_REQUESTS", "COMPANION_PASSPHRASE", "COMPANION_API_KEY"):
        environment.pop(name, None)
    if binary.is_relative_to(home.ollama):
        environment["OLLAMA_MODELS"] = str(home.ollama / "models")
        environment["HOME"] = str(home.ollama)  # Ollama keeps its own key under HOME.
        # That build has no GPU code, and on this kind of processor flash attention reads a long prompt more slowly.
        if platform.machine().lower() in ("x86_64", "amd64"):
            environment.setdefault("OLLAMA_FLASH_ATTENTION", "0")
    elif folder := _models_folder_of_app():
        environment.setdefault("OLLAMA_MODELS", folder)
    return environment


def _models_folder_of_app() -> str:
    """Ollama's desktop app keeps a chosen model folder in its own database, where `ollama serve` doesn't look."""
    for place in ("Library/Application Support/Ollama/db.sqlite", "AppData/Local/Ollama/db.sqlite"):
        uri = f"{(Path.home() / place).as_uri()}?mode=ro"
        with suppress(sqlite3.Error), closing(sqlite3.connect(uri, uri=True)) as database:
            return "".join(folder or "" for (folder,) in database.execute("SELECT models FROM settings LIMIT 1"))
    return ""


def _free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def _stop_orphan(home: Home) -> None:
    """Stop the server of a keeper that was killed. The start time guards against a reused process ID."""
    with suppress(OSError, ValueError, KeyError, psutil.Error):
        state = json.loads(state_file(home).read_text())
        process = psutil.Process(state["pid"])
        if process.create_time() == state["started"]:
            _stop(process)
    state_file(home).unlink(missing_ok=True)


def _stop(server: psutil.Process) -> None:
    with suppress(psutil.NoSuchProcess):
        family = [server, *server.children(recursive=True)]
        server.terminate()
        for survivor in psutil.wait_procs(family, timeout=5)[1]:
            survivor.kill()


if __name__ == "__main__":
    keep(Home(Path(sys.argv[1])), Path(sys.argv[2]))

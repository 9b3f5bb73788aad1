"""The branches for Windows and macOS, as far as another system can run them."""

import runpy
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from companion.home import Home
from companion.llm.install import hardware, keeper, managed_server
from companion.store import files

BOOTSTRAP = runpy.run_path(str(Path(__file__).parents[2] / "packaging" / "bootstrap.py"))


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\share\b.db"), "file:////nas/share/b.db"),
        (PureWindowsPath(r"C:\My files\b#1.db"), "file:///C:/My%20files/b%231.db"),
        (PurePosixPath("/a/b?.db"), "file:///a/b%3F.db"),
    ],
)
def test_a_database_uri_has_no_host(path, uri):
    assert files.uri_of(path) == uri


@pytest.mark.parametrize(
    ("version", "system", "release", "cause"),
    [
        ((3, 15), "linux-x86_64", "", "Python 3.15"),
        ((3, 13), "win-arm64", "", "Windows on Arm"),
        ((3, 13), "macosx-10.13-universal2", "12.7", "macOS 14"),
        ((3, 13), "macosx-10.13-universal2", "15.1", "pip's reason"),
    ],
)
def test_a_failed_install_names_its_cause(version, system, release, cause):
    assert cause in BOOTSTRAP["why_no_packages"](version, system, release)


def test_the_server_is_started_without_a_console_on_windows(monkeypatch):
    monkeypatch.setattr(managed_server.sys, "platform", "win32")
    monkeypatch.setattr(subprocess, "CREATE_NO_WINDOW", 0x08000000, raising=False)
    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0x200, raising=False)
    assert managed_server._background_flags() == 0x08000200


def test_homebrews_ollama_is_found_without_the_path(monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(Path, "is_file", lambda path: path == Path("/opt/homebrew/bin/ollama"))
    assert managed_server.installed_binary() == Path("/opt/homebrew/bin/ollama")


def test_the_model_folder_chosen_in_ollamas_app_is_used(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.delenv("OLLAMA_MODELS", raising=False)
    (folder := tmp_path / "Library/Application Support/Ollama").mkdir(parents=True)
    with closing(sqlite3.connect(folder / "db.sqlite")) as database:
        database.executescript("CREATE TABLE settings (models); INSERT INTO settings VALUES ('/Volumes/Big')")
    assert keeper._environment(Home(tmp_path / "home"), Path("/bin/ollama"), 1)["OLLAMA_MODELS"] == "/Volumes/Big"


def test_apple_silicon_counts_as_a_gpu(monkeypatch):
    monkeypatch.setattr(hardware.sys, "platform", "darwin")
    monkeypatch.setattr(hardware.platform, "machine", lambda: "arm64")
    assert 0 < hardware.look().gpu_gb < hardware.look().memory_gb


def test_a_replaced_file_is_overwritten_without_being_open_meanwhile(tmp_path):
    (old := tmp_path / "plain.db").write_bytes(b"secret")
    (new := tmp_path / "new.db").write_bytes(b"sealed")
    with old.open("rb") as what_the_disk_keeps:
        files.replace_and_wipe(new, old)
        assert what_the_disk_keeps.read() == bytes(6)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"sealed"]

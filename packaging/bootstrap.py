"""Make Companion's environment and run it. Needs only Python 3.11 to 3.14.

python3 packaging/bootstrap.py            open the window
python3 packaging/bootstrap.py ARGUMENTS  run `companion ARGUMENTS`
python3 packaging/bootstrap.py test       run ruff, mypy, import-linter and pytest (more arguments go to pytest)
"""

from __future__ import annotations

import hashlib
import os
import platform
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
SCRIPTS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 14)
OLDEST_MACOS = 14


def run(*command: str | Path, failure: str) -> None:
    """Its output goes to standard error, which leaves standard output to `--json`."""
    if subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(failure)


def why_no_packages(version: tuple[int, int], system: str, release: str) -> str:
    """`system` is what this Python was built for, and `release` the version of macOS, if that is the system."""
    if version > NEWEST_PYTHON:
        newest = ".".join(map(str, NEWEST_PYTHON))
        return (
            f"Some of Companion's packages have no builds for Python {version[0]}.{version[1]} yet. Install Python "
            f"{newest}, delete {ENVIRONMENT}, and start this with that Python."
        )
    if system == "win-arm64":
        return (
            "Some of Companion's packages have no builds for Windows on Arm. Install the x64 Python from python.org, "
            f"which Windows also runs, delete {ENVIRONMENT}, and start this with that Python."
        )
    if release and int(release.split(".")[0]) < OLDEST_MACOS:
        return f"Some of Companion's packages need macOS {OLDEST_MACOS} or later, and this is {release}. Update macOS."
    return "Installing the packages failed; pip's reason is above. If it is the network, mend that and try again."


def prepare(*, for_tests: bool) -> None:
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes()).hexdigest()
    stamp = ENVIRONMENT / "installed"
    have = stamp.read_text() if stamp.exists() and PYTHON.exists() else ""
    if have == f"{wanted} dev" or (have == wanted and not for_tests):
        return
    print("Preparing Companion's environment. The first time takes a minute or two.", file=sys.stderr)
    if not (PYTHON.exists() and any(SCRIPTS.glob("pip*"))):
        no_venv = "Python couldn't make an environment. On Debian or Ubuntu, run: sudo apt install python3-venv"
        run(sys.executable, "-m", "venv", "--clear", ENVIRONMENT, failure=no_venv)
    no_packages = why_no_packages(sys.version_info[:2], sysconfig.get_platform(), platform.mac_ver()[0])
    target = ".[dev]" if for_tests else "."
    run(PYTHON, "-m", "pip", "install", "-q", "-c", CONSTRAINTS, "-e", target, failure=no_packages)
    stamp.write_text(f"{wanted} dev" if for_tests else wanted)


def test(pytest_arguments: list[str]) -> int:
    checks = [
        ["ruff", "check"],
        ["ruff", "format", "--check"],
        *(["mypy", "--platform", name, f"--cache-dir=.mypy_cache/{name}"] for name in ("linux", "win32", "darwin")),
        ["lint-imports"],
        ["pytest", *(pytest_arguments or ["-n", "2", "--dist", "loadfile"])],
    ]
    if subprocess.call([PYTHON, "-m", "ui.shell.libraries"], cwd=ROOT):
        return 1
    failed = [name for name, *rest in checks if subprocess.call([SCRIPTS / name, *rest], cwd=ROOT)]
    if failed:
        print(f"Failed: {', '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Companion needs Python 3.11 or later, and this is {sys.version.split()[0]}. See python.org.")
    prepare(for_tests=arguments[:1] == ["test"])
    if arguments[:1] == ["test"]:
        return test(arguments[1:])
    command = [str(PYTHON), "-P", "-m", "companion", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # Ctrl+C then reaches Companion alone.
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

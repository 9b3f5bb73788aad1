"""Make Companion's environment and run it. Needs only Python 3.11 or later.

python3 packaging/bootstrap.py            open the window
python3 packaging/bootstrap.py ARGUMENTS  run `companion ARGUMENTS`
python3 packaging/bootstrap.py test       run ruff, mypy, import-linter and pytest (more arguments go to pytest)
"""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
SCRIPTS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
OLDEST_PYTHON = (3, 11)


def run(*command: str | Path, failure: str) -> None:
    """Its output goes to standard error, which leaves standard output to `--json`."""
    if subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(failure)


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
    no_packages = "Installing the packages failed; pip's reason is above. Check the network and try again."
    target = ".[dev]" if for_tests else "."
    run(PYTHON, "-m", "pip", "install", "-q", "-c", CONSTRAINTS, "-e", target, failure=no_packages)
    stamp.write_text(f"{wanted} dev" if for_tests else wanted)


def test(pytest_arguments: list[str]) -> int:
    checks = [
        ["ruff", "check"],
        ["ruff", "format", "--check"],
        ["mypy"],
        ["lint-imports"],
        ["pytest", *(pytest_arguments or ["-n", "2", "--dist", "loadfile"])],
    ]
    if subprocess.call([PYTHON, "-m", "ui.libraries"], cwd=ROOT):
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

"""Whether every pinned package has a wheel for each supported platform and Python. Nothing is installed.

    python packaging/wheels.py

It asks the package index, by a dry run of pip. pip reads environment markers as this machine's, so ours are applied
here instead. A package that a dependency needs only on another system is not checked.
"""

import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

from bootstrap import CONSTRAINTS, NEWEST_PYTHON, OLDEST_PYTHON, ROOT
from packaging.markers import Marker

_MANYLINUX = [f"manylinux_2_{glibc}_x86_64" for glibc in (34, 28, 27, 26, 24, 17)]
# Each with its `sys_platform`, its `platform_machine` and its wheel tags.
PLATFORMS = {
    "Linux, x86-64": ("linux", "x86_64", [*_MANYLINUX, "manylinux2014_x86_64"]),
    "Windows, x86-64": ("win32", "AMD64", ["win_amd64"]),
    "macOS, Intel": ("darwin", "x86_64", ["macosx_14_0_x86_64"]),
    "macOS, Apple silicon": ("darwin", "arm64", ["macosx_14_0_arm64"]),
}


def applying(lines: list[str], system: str, machine: str) -> list[str]:
    """The requirements whose markers hold there, without the markers."""
    there = {"sys_platform": system, "platform_machine": machine}
    parts = (line.partition(";") for line in lines if line.strip() and not line.startswith("#"))
    return [wanted for wanted, _, marker in parts if not marker or Marker(marker).evaluate(there)]


def dry_run(platform: str, python: str) -> str:
    """pip's complaint, or nothing."""
    system, machine, tags = PLATFORMS[platform]
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    with tempfile.TemporaryDirectory() as target:
        pins = Path(target) / "pins.txt"
        pins.write_text("\n".join(applying(CONSTRAINTS.read_text().splitlines(), system, machine)))
        command = [sys.executable, "-m", "pip", "install", "--dry-run", "-q", "--only-binary=:all:", "--target", target]
        command += ["--python-version", python, *(f"--platform={tag}" for tag in tags), "-c", str(pins)]
        done = subprocess.run([*command, *applying(needed, system, machine)], capture_output=True, text=True)
    errors = [line for line in done.stderr.splitlines() if line.startswith("ERROR")]
    return (errors or ["pip failed"])[0][:200] if done.returncode else ""


def main() -> int:
    pythons = [f"3.{minor}" for minor in range(OLDEST_PYTHON[1], NEWEST_PYTHON[1] + 1)]
    wanted = list(product(PLATFORMS, pythons))
    with ThreadPoolExecutor(2) as pool:
        complaints = list(pool.map(lambda each: dry_run(*each), wanted))
    for (platform, python), complaint in zip(wanted, complaints, strict=True):
        print(f"{platform}, Python {python}: {complaint or 'ok'}")
    return int(any(complaints))


if __name__ == "__main__":
    sys.exit(main())

"""Build the one-folder app in `dist/`, have it check itself, and pack it for this platform.

    python packaging/build.py [--no-installer]

It needs the `build` extra, and a display: on a Linux server, run it under `xvfb-run`.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from companion.version import __version__

ROOT = Path(__file__).resolve().parent.parent
DIST, ICONS = ROOT / "dist", ROOT / "build" / "icons"
SVG = ROOT / "resources" / "icons" / "companion.svg"
_ICON_PIXELS = {"ico": 256, "icns": 512}


def run(*command: str | Path, folder: str | Path = ROOT) -> None:
    if subprocess.call(command, cwd=folder):
        sys.exit(f"{Path(command[0]).name} failed; its reason is above.")


def draw_icons() -> None:
    ICONS.mkdir(parents=True, exist_ok=True)
    for ending, pixels in _ICON_PIXELS.items():
        reader = QImageReader(str(SVG))
        reader.setScaledSize(QSize(pixels, pixels))
        if not reader.read().save(str(ICONS / f"companion.{ending}")):
            sys.exit(f"Qt couldn't write the .{ending} icon.")


def pack() -> None:
    name = f"companion-{__version__}"
    if sys.platform == "darwin":
        run(ROOT / "packaging" / "macos" / "make-dmg.sh", DIST / "Companion.app", DIST / f"{name}.dmg")
    elif sys.platform == "win32":
        compiler = shutil.which("iscc") or r"C:\Program Files (x86)\Inno Setup 6\ISCC.exe"
        run(compiler, f"/DVersion={__version__}", ROOT / "packaging" / "windows" / "companion.iss")
    else:
        shutil.make_archive(str(DIST / f"{name}-linux"), "gztar", DIST, "companion")


def main() -> None:
    draw_icons()
    run(sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN", ROOT / "pyinstaller.spec")
    if sys.platform == "linux":
        for path in (SVG, *(ROOT / "packaging" / "linux").iterdir()):
            shutil.copy(path, DIST / "companion")
    program = DIST / ("Companion.app/Contents/MacOS" if sys.platform == "darwin" else "companion") / "companion"
    with tempfile.TemporaryDirectory() as elsewhere:
        run(program, "--self-check", folder=elsewhere)
    if "--no-installer" not in sys.argv:
        pack()


if __name__ == "__main__":
    main()

"""Naming the system libraries that Qt needs on Linux, where it would otherwise just abort."""

import ctypes
import os
import shutil
import subprocess
import sys

# A library, and its package for apt, dnf and pacman.
_ALWAYS = {
    "libEGL.so.1": ("libegl1", "libglvnd-egl", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd-glx", "libglvnd"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig", "fontconfig"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon", "libxkbcommon"),
}
_FOR_X11 = {
    "libX11-xcb.so.1": ("libx11-xcb1", "libX11-xcb", "libx11"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb", "libxcb"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil", "xcb-util-renderutil"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb", "libxcb"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb", "libxcb"),
    "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
}
_INSTALLERS = (("apt-get", "install", "-y"), ("dnf", "install", "-y"), ("pacman", "-S", "--needed"))


def missing(*, x11: bool) -> list[str]:
    if sys.platform != "linux":
        return []
    return [name for name in (_ALWAYS | _FOR_X11 if x11 else _ALWAYS) if not _loads(name)]


def install_command(libraries: list[str]) -> list[str] | None:
    for index, installer in enumerate(_INSTALLERS):
        if shutil.which(installer[0]):
            packages = dict.fromkeys((_ALWAYS | _FOR_X11)[name][index] for name in libraries)
            needs_sudo = sys.platform != "win32" and os.geteuid() != 0
            return [*(["sudo"] if needs_sudo else []), *installer, *packages]
    return None


def ensure(*, x11: bool) -> bool:
    """Whether Qt can start. If not, say what is missing, and in a terminal offer to install it."""
    absent = missing(x11=x11)
    if not absent:
        return True
    command = install_command(absent)
    remedy = f"Install them with:\n  {' '.join(command)}" if command else "Install them with your package manager."
    print(f"The window needs these system libraries: {', '.join(absent)}. {remedy}", file=sys.stderr)
    if command and sys.stdin.isatty() and input("Run that now? [y/N] ").strip().lower() in ("y", "yes"):
        subprocess.call(command)
        return not missing(x11=x11)
    return False


def _loads(name: str) -> bool:
    try:
        ctypes.CDLL(name)
    except OSError:
        return False
    return True


if __name__ == "__main__":
    sys.exit(not ensure(x11=False))

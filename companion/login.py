"""Starting the window at login, which is how reminders come to ring. The system's own entry is the only record."""

import os
import plistlib
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from companion.home import replace_file, writing

_NAME, _MAC_LABEL = "Companion", "app.companion.desktop"
_WINDOWS_KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"


def is_on() -> bool:
    if sys.platform == "win32":
        import winreg

        with suppress(OSError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, _WINDOWS_KEY) as key:
            return bool(winreg.QueryValueEx(key, _NAME))
        return False
    return _entry().exists()


def turn(on: bool) -> None:
    if sys.platform == "win32":
        import winreg

        with writing(Path(_WINDOWS_KEY)), winreg.CreateKey(winreg.HKEY_CURRENT_USER, _WINDOWS_KEY) as key:
            if on:
                winreg.SetValueEx(key, _NAME, 0, winreg.REG_SZ, subprocess.list2cmdline(_command()))
            elif is_on():
                winreg.DeleteValue(key, _NAME)
        return
    with writing(path := _entry()):
        if on:
            path.parent.mkdir(parents=True, exist_ok=True)
            replace_file(path, _launch_agent() if sys.platform == "darwin" else _desktop_entry())
        else:
            path.unlink(missing_ok=True)


def _command() -> list[str]:
    program, is_frozen = Path(sys.executable), getattr(sys, "frozen", False)
    without_console = program.with_name("companion-window.exe" if is_frozen else "pythonw.exe")
    program = without_console if without_console.exists() else program
    return [str(program)] if is_frozen else [str(program), "-P", "-m", "companion"]


def _entry() -> Path:
    if sys.platform == "darwin":
        return Path.home() / "Library" / "LaunchAgents" / f"{_MAC_LABEL}.plist"
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / "autostart" / "companion.desktop"


def _own_folder() -> dict[str, str]:
    folder = os.environ.get("COMPANION_HOME")
    return {"COMPANION_HOME": str(Path(folder).absolute())} if folder else {}


def _launch_agent() -> str:
    agent = {"Label": _MAC_LABEL, "ProgramArguments": _command(), "RunAtLoad": True}
    return plistlib.dumps(agent | {"EnvironmentVariables": _own_folder()}).decode()


def _desktop_entry() -> str:
    command = ["env", *(f"{name}={value}" for name, value in _own_folder().items()), *_command()]
    # The format escapes twice: once within the quotes, and once for the value as a whole.
    quoted = " ".join('"' + re.sub(r'["`$\\]', r"\\\g<0>", part) + '"' for part in command)
    value = quoted.replace("\\", "\\\\").replace("%", "%%").replace("\n", "\\n")
    return f"[Desktop Entry]\nType=Application\nName={_NAME}\nIcon=companion\nExec={value}\n"

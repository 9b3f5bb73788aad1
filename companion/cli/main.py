"""The `companion` command. The window and the commands each load only their own half."""

import gc
import io
import sys

from companion import crashes
from companion.errors import Cancelled, CompanionError

# Importing the libraries makes some 150,000 objects that never die, and collecting among them is a fifth of a start.
OBJECTS_BETWEEN_COLLECTIONS = 100_000


def main() -> None:
    crashes.report_uncaught()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        if len(sys.argv) == 1:
            from ui.shell.launch import launch

            sys.exit(launch())
        from companion.cli.commands import cli

        cli(prog_name="companion")
    except CompanionError as error:
        from companion.cli.terminal import note

        note(str(error))
        sys.exit(130 if isinstance(error, Cancelled) else 1)
    finally:
        gc.freeze()  # Python's last collection would take a tenth of a second, and free nothing that matters.

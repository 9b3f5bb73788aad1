"""The `companion` command. The window and the commands each load only their own half."""

import io
import sys

from companion import crashes
from companion.errors import Cancelled, CompanionError


def main() -> None:
    crashes.report_uncaught()
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        if len(sys.argv) == 1:
            from ui.launch import launch

            sys.exit(launch())
        from companion.cli.commands import cli

        cli(prog_name="companion")
    except CompanionError as error:
        from companion.cli.terminal import note

        note(str(error))
        sys.exit(130 if isinstance(error, Cancelled) else 1)

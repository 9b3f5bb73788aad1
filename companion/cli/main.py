"""The `companion` command."""

import io
import sys
from typing import Annotated

import typer

from companion import __version__, crashes
from companion.cli import archive, browse, claims, core, forget, recall, safekeeping, setup, talk, upkeep
from companion.cli.terminal import note, out
from companion.errors import Cancelled, CompanionError

cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for module in (setup, talk, browse, recall, claims, core, forget, archive, safekeeping, upkeep):
    cli.add_typer(module.commands)


@cli.callback(invoke_without_command=True)
def window(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False
) -> None:
    """A private assistant that remembers. With no command, it opens the window."""
    if version:
        out(__version__)
        raise typer.Exit
    if context.invoked_subcommand is None:
        from ui.launch import launch

        raise typer.Exit(launch())


def main() -> None:
    crashes.report_uncaught()
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        cli(prog_name="companion")
    except CompanionError as error:
        note(str(error))
        sys.exit(130 if isinstance(error, Cancelled) else 1)

"""Commands for backups and encryption."""

import getpass
import os
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import companion
from companion.cli.terminal import (
    AsJson,
    InSpace,
    Yes,
    note,
    open_app,
    out,
    out_json,
    out_table,
    progress_bar,
    stop_on_interrupt,
    unlocking,
)
from companion.errors import DatabaseDamaged, InvalidInput
from companion.values import (
    DEFAULT_SPACE,
    NO_WAY_BACK,
    OUT_OF_REACH,
    PASSPHRASE_VARIABLE,
    Progress,
    Protection,
    Restored,
)

if TYPE_CHECKING:
    from companion import Companion

commands = typer.Typer()


@commands.command()
def backup(
    give_up: Annotated[Path | None, typer.Option(help="Stop waiting for a backup folder that is gone.")] = None,
    _space: InSpace = DEFAULT_SPACE,
    as_json: AsJson = False,
) -> None:
    """Make a checked backup of every space now."""
    with open_app() as app, progress_bar() as report, stop_on_interrupt() as cancel:
        if give_up:
            app.backups.give_up(give_up)
        report(Progress("Backing up"))
        made = app.backups.make(cancel)
    out_json(asdict(made)) if as_json else out(f"Wrote and checked {made.path}.")


@commands.command()
def restore(
    path: Annotated[Path | None, typer.Argument(help="By default, the latest backup that is sound.")] = None,
    listing: Annotated[bool, typer.Option("--list", help="Show the backups, and change nothing.")] = False,
    yes: Yes = False,
    space: InSpace = DEFAULT_SPACE,
    as_json: AsJson = False,
) -> None:
    """Go back to a backup, in every space. The present database is kept, and what you forgot stays forgotten."""
    if listing:
        found = companion.Recovery().list()
        rows = ((f"{each.made:%Y-%m-%d %H:%M}", f"{each.size / 1e6:.1f}", each.path) for each in found)
        out_json([asdict(each) for each in found]) if as_json else out_table(("Made", "MB", "File"), rows)
        return
    if space != DEFAULT_SPACE:
        raise InvalidInput("A backup holds every space, and can't be restored for one. Leave --space out.")
    question = f"Take every space back to {path or 'the latest backup'}? The present state is kept as a copy."
    if sys.stdin.isatty() and not (yes or typer.confirm(question, err=True)):
        raise InvalidInput("Nothing was restored.")
    result = unlocking(lambda passphrase: _restore(path, passphrase))
    kept = f" The database as it was is in {result.kept}." if result.kept else ""
    out_json(asdict(result)) if as_json else out(f"Restored {result.backup}.{kept}")


@commands.command()
def encrypt(
    no_keyring: Annotated[bool, typer.Option("--no-keyring", help="Ask for the passphrase at each start.")] = False,
    _space: InSpace = DEFAULT_SPACE,
    as_json: AsJson = False,
) -> None:
    """Encrypt the database and its backups. Without a terminal, the passphrase is read from standard input."""
    with open_app() as app:
        result = _encrypt(app, remember=not no_keyring)
    out_json(asdict(result)) if as_json else out("Encrypted.")


@commands.command()
def decrypt(_space: InSpace = DEFAULT_SPACE, as_json: AsJson = False) -> None:
    """Turn encryption off, for the database and its backups."""
    with open_app() as app, progress_bar() as report, stop_on_interrupt() as cancel:
        result = app.encryption.turn_off(report, cancel)
        for folder in app.backups.out_of_reach():
            note(f"I can't reach the backups in {folder}, so they stay encrypted. Keep the passphrase for them.")
    out_json(asdict(result)) if as_json else out("Decrypted.")


def offer_encryption(app: "Companion", *, ask: bool) -> None:
    if ask and typer.confirm("Encrypt your memory with a passphrase?", err=True):
        _encrypt(app, remember=True)
    else:
        note("Your memory is not encrypted. `companion encrypt` does that at any time.")


def _encrypt(app: "Companion", *, remember: bool) -> Protection:
    passphrase = "" if app.encryption.status().encrypted else _new_passphrase()
    with progress_bar() as report, stop_on_interrupt() as cancel:
        result = app.encryption.turn_on(passphrase, remember=remember, report=report, cancel=cancel)
    for folder in app.backups.out_of_reach():
        note(OUT_OF_REACH.format(folder))
    asks = f"No keyring has the passphrase, so Companion will ask for it, or read {PASSPHRASE_VARIABLE}."
    note(f"{'The keyring remembers the passphrase.' if result.remembered else asks} {NO_WAY_BACK}")
    return result


def _restore(path: Path | None, passphrase: str | None) -> Restored:
    try:
        app = open_app()
    except DatabaseDamaged:
        with stop_on_interrupt() as cancel:
            return companion.Recovery(passphrase=passphrase).restore(path, cancel=cancel)
    with app, progress_bar() as report, stop_on_interrupt() as cancel:
        return app.backups.restore(path, passphrase=passphrase, report=report, cancel=cancel)


def _new_passphrase() -> str:
    if given := os.environ.get(PASSPHRASE_VARIABLE):
        return given
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    if (passphrase := getpass.getpass("New passphrase: ")) != getpass.getpass("Once more: "):
        raise InvalidInput("The two don't match. Nothing was changed.")
    return passphrase

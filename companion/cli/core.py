"""Commands for core memories."""

from dataclasses import asdict
from typing import Annotated

import typer

from companion.cli.terminal import AsJson, InSpace, MessageRef, OnlyInSpace, Ref, open_app, out, out_json, out_table
from companion.values import DEFAULT_SPACE, CoreMemory

commands = typer.Typer()
core = typer.Typer(help="Core memories: mark, cool, nominate, confirm.", no_args_is_help=True)
commands.add_typer(core, name="core")


@core.command("list")
def core_list(space: InSpace = DEFAULT_SPACE, as_json: AsJson = False) -> None:
    """List the moments in every state."""
    with open_app() as app:
        listed, share = app.core.list(space=space), app.core.share(space=space)
    if as_json:
        out_json([asdict(each) for each in listed])
    elif listed:
        out_table(
            ("ID", "State", "From", "Moment", "Why"), ((m.id, _state(m), m.message, m.text, m.reason) for m in listed)
        )
        out(f"Confirmed ones take {share.used} of their {share.size} tokens in the prompt.")
    else:
        out("No moment is marked yet. `companion core mark MESSAGE_ID` marks one.")


@core.command("mark")
def core_mark(
    message: MessageRef,
    text: Annotated[str | None, typer.Option(metavar="WORDS", help="A part of the message, verbatim.")] = None,
    space: OnlyInSpace = None,
    as_json: AsJson = False,
) -> None:
    """Mark a moment. Once it has cooled, the companion reads it again and may nominate it."""
    with open_app() as app:
        _show(app.core.mark(message, text, space=space), as_json=as_json)


@core.command("confirm")
def core_confirm(ref: Ref, space: OnlyInSpace = None, as_json: AsJson = False) -> None:
    """Confirm a nomination. It is then in every prompt, verbatim."""
    with open_app() as app:
        _show(app.core.confirm(ref, space=space), as_json=as_json)


@core.command("decline")
def core_decline(ref: Ref, space: OnlyInSpace = None, as_json: AsJson = False) -> None:
    """Decline a moment. It is not nominated again."""
    with open_app() as app:
        _show(app.core.decline(ref, space=space), as_json=as_json)


@core.command("retire")
def core_retire(ref: Ref, space: OnlyInSpace = None, as_json: AsJson = False) -> None:
    """Take a confirmed core memory out of the prompt."""
    with open_app() as app:
        _show(app.core.retire(ref, space=space), as_json=as_json)


def _show(moment: CoreMemory, *, as_json: bool) -> None:
    out_json(asdict(moment)) if as_json else out(f"{moment.id} is {_state(moment)}: “{moment.text}”")


def _state(moment: CoreMemory) -> str:
    if moment.state == "marked":
        return f"marked, and cools until {moment.cools_at:%Y-%m-%d %H:%M}"
    return f"declined by the {moment.declined_by}" if moment.declined_by else moment.state

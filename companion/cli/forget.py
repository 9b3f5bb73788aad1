"""Commands for forgetting and holding back."""

import sys
from dataclasses import asdict
from typing import Annotated

import typer

from companion.cli.terminal import AsJson, OnlyInSpace, Ref, Yes, note, open_app, out, out_json
from companion.errors import InvalidInput
from companion.values import OUT_OF_REACH, Forgetting

commands = typer.Typer()
_SHOWN, _WIDTH = 40, 100


@commands.command()
def forget(
    ref: Ref,
    yes: Yes = False,
    preview: Annotated[bool, typer.Option("--preview", help="Show what would go, and change nothing.")] = False,
    keep_echoes: Annotated[bool, typer.Option("--keep-echoes", help="Leave replies that repeat it.")] = False,
    keep_words: Annotated[bool, typer.Option("--keep-words", help="Leave a claim's words in their messages.")] = False,
    keep_copies: Annotated[bool, typer.Option("--keep-copies", help="Leave the backups that hold it.")] = False,
    space: OnlyInSpace = None,
    as_json: AsJson = False,
) -> None:
    """Forget a message, a session or a claim for good, with all that came of it."""
    echoes, evidence = not keep_echoes, not keep_words
    with open_app() as app:
        if preview or not yes:
            result = app.memory.preview_forget(ref, echoes=echoes, evidence=evidence, space=space)
            if preview:
                out_json(asdict(result)) if as_json else out(_told(result, "This would go:", keep_copies))
                return
            note(_told(result, "This would go:", keep_copies))
            if not (sys.stdin.isatty() and typer.confirm("Forget it for good?", err=True)):
                raise InvalidInput("Nothing was forgotten. Add --yes to forget without being asked.")
        result = app.memory.forget(ref, echoes=echoes, evidence=evidence, copies=not keep_copies, space=space)
    out_json(asdict(result)) if as_json else out(_told(result, "Forgotten:", keep_copies, texts=False))


@commands.command("hold-back")
def hold_back(
    ref: Ref,
    undo: Annotated[bool, typer.Option("--undo", help="Let it come up again.")] = False,
    space: OnlyInSpace = None,
    as_json: AsJson = False,
) -> None:
    """Keep a message, a session or a claim, but bring it up only when asked about it."""
    with open_app() as app:
        app.memory.hold_back(ref, not undo, space=space)
    said = f"{ref.upper()} {'may come up again' if undo else 'comes up only when you ask about it'}."
    out_json({"id": ref.upper(), "quiet": not undo}) if as_json else out(said)


def _told(result: Forgetting, heading: str, keep_copies: bool, *, texts: bool = True) -> str:
    lines = [heading]
    lines += [f"  {g.id}  {g.kind}" + f": {' '.join(g.text.split())[:_WIDTH]}" * texts for g in result.going[:_SHOWN]]
    lines += [f"  and {len(result.going) - _SHOWN} more"] * (len(result.going) > _SHOWN)
    lines += [f"  {path}{' stays, and may hold it' if keep_copies else ''}" for path in result.copies]
    lines += [OUT_OF_REACH.format(folder) for folder in result.out_of_reach if not keep_copies]
    if result.staying:
        lines += ["These messages of yours touch on it, and stay:", *(f"  {f.id}  {f.text}" for f in result.staying)]
    return "\n".join(lines)

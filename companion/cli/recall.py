"""Commands for memory: search, recall, why, irrelevant, reindex."""

import sys
from dataclasses import asdict
from typing import Annotated

import typer

from companion.cli.terminal import (
    AsJson,
    InSpace,
    OnlyInSpace,
    open_app,
    out,
    out_json,
    out_table,
    progress_bar,
    stop_on_interrupt,
)
from companion.values import DEFAULT_SPACE, NO_TRACE, Recall, Trace

commands = typer.Typer()

_CANDIDATES_SHOWN = 15


@commands.command(context_settings={"ignore_unknown_options": True})
def search(
    text: str,
    limit: Annotated[int, typer.Option(min=1, help="The most results.")] = 20,
    space: InSpace = DEFAULT_SPACE,
    as_json: AsJson = False,
) -> None:
    """Search messages and artifacts, by words, meaning and dates."""
    with open_app() as app:
        found = app.memory.search(text, space=space, limit=limit)
    if as_json:
        out_json([asdict(each) for each in found])
    elif found:
        out_table(("ID", "Day", "Text"), ((each.id, each.day, each.text) for each in found))
    else:
        out("Nothing matches.")


@commands.command(context_settings={"ignore_unknown_options": True})
def recall(
    text: Annotated[str, typer.Argument(help="An input, or - for one on each line of standard input.")],
    space: InSpace = DEFAULT_SPACE,
    as_json: AsJson = False,
) -> None:
    """Print the case that an input would get in a new session. It calls no chat model and stores nothing."""
    with open_app() as app:
        for line in sys.stdin if text == "-" else [text]:
            case = asdict(recalled := app.memory.recall(line.strip(), space=space))
            if as_json:
                out_json({"ranked": case.pop("ranked"), "case": case})
            else:
                out(_as_text(recalled), end="\n\n" if text == "-" else "\n")


@commands.command()
def why(
    message: Annotated[str, typer.Argument(metavar="MESSAGE_ID")],
    missing: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Words or an ID that it should have recalled.")
    ] = None,
    space: OnlyInSpace = None,
    as_json: AsJson = False,
) -> None:
    """Show what a reply recalled and why, or the stage that lost something."""
    with open_app() as app:
        if space:
            app.sessions.open(message, space=space)
        trace = app.memory.why(message)
        loss = None if missing is None else app.memory.why_not(message, missing)
    if as_json:
        out_json(asdict(trace) | {"missing": asdict(loss) if loss else None})
    elif loss:
        out(f"{loss.stage.capitalize()}. {loss.explanation}")
    else:
        _print_trace(trace)


@commands.command()
def reindex(_space: InSpace = DEFAULT_SPACE, as_json: AsJson = False) -> None:
    """Build the indexes of every space again. If it was interrupted, it resumes."""
    with open_app() as app, progress_bar() as report, stop_on_interrupt() as cancel:
        count = app.memory.reindex(report, cancel)
    out_json({"pieces": count}) if as_json else out(f"Indexed pieces: {count}.")


@commands.command()
def irrelevant(
    message: Annotated[str, typer.Argument(metavar="MESSAGE_ID")],
    source: Annotated[str, typer.Argument(metavar="SOURCE_ID")],
    undo: Annotated[bool, typer.Option("--undo", help="Let it be recalled again.")] = False,
    space: OnlyInSpace = None,
    as_json: AsJson = False,
) -> None:
    """Say that one of a reply's sources had no bearing. It stays out for similar messages."""
    with open_app() as app:
        if space:
            app.sessions.open(message, space=space)
        app.memory.mark_irrelevant(message, source, not undo)
    out_json({"id": source.upper(), "irrelevant": not undo}) if as_json else out("Noted.")


def _as_text(recalled: Recall) -> str:
    if recalled.text or not recalled.messages:
        return recalled.text or "(An empty case.)"
    return f"(An empty case. The portrait has what bears on this: {', '.join(each.id for each in recalled.messages)}.)"


def _print_trace(trace: Trace) -> None:
    out(f"{trace.message} drew on: {', '.join(trace.used) or 'nothing from memory'}.")
    if unused := [ref for ref in trace.sources if ref not in trace.used]:
        out(f"Also recalled: {', '.join(unused)}.")
    if trace.kind is None:
        out(f"It {NO_TRACE}")
        return
    out(f"Kind of input: {trace.kind}. Searched by keywords {'and meaning' if trace.used_vectors else 'alone'}.")
    out(f"\n{trace.case or '(The case was empty.)'}\n")
    if shown := [each for at, each in enumerate(trace.candidates) if each.included or at < _CANDIDATES_SHOWN]:
        out_table(
            ("ID", "Score", "In the case", "Why"),
            ((c.id, c.score, "yes" if c.included else "", c.verdict) for c in shown),
        )
    out("\nTokens: " + ", ".join(f"{part} {count}" for part, count in trace.tokens.items()))
    out("Milliseconds: " + ", ".join(f"{stage} {spent:g}" for stage, spent in trace.milliseconds.items()))

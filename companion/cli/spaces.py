"""Commands for spaces, their personas, and serving one to other agents."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.terminal import AsJson, InSpace, open_app, out, out_json, out_table, stop_on_interrupt
from companion.values import DEFAULT_SPACE, PERSONA_PARTS, Persona, Space

commands = typer.Typer()
spaces = typer.Typer(help="Separate threads, each with its own memory.", no_args_is_help=True)
personas = typer.Typer(help="Who speaks in a space.", no_args_is_help=True)
commands.add_typer(spaces, name="spaces")
commands.add_typer(personas, name="personas")

_SCHEMA = typer.Option(metavar="NAME", help="companion, project, coaching, support, or a TOML file.")
_PERSONA = typer.Option(metavar="NAME", help="One of `companion personas list`.")
_MODEL = typer.Option(metavar="NAME", help="A model on the server. Empty means the one in the settings.")
_PARTS = ", ".join(PERSONA_PARTS)


@commands.command()
def mcp(
    space: InSpace,
    write: Annotated[bool, typer.Option("--write", help="Let the agent hand in sessions of its own.")] = False,
    agent: Annotated[
        str, typer.Option(metavar="NAME", help="Record those under this name, and not the client's.")
    ] = "",
) -> None:
    """Serve one space to another agent, over standard input and output."""
    from companion.cli.mcp_server import serve

    with open_app() as app:
        serve(app.handoff(space), may_write=write, agent=agent)


@spaces.command("list")
def spaces_list(as_json: AsJson = False) -> None:
    """List the spaces."""
    with open_app() as app:
        listed = app.spaces.list()
    out_json([asdict(each) for each in listed]) if as_json else _table(*listed)


@spaces.command("add")
def spaces_add(
    name: str,
    schema: Annotated[str, _SCHEMA] = "companion",
    persona: Annotated[str, _PERSONA] = "companion",
    model: Annotated[str, _MODEL] = "",
    as_json: AsJson = False,
) -> None:
    """Add a space. It shares nothing with the others."""
    with open_app() as app:
        space = app.spaces.add(name, schema=schema, persona=persona, model=model)
    out_json(asdict(space)) if as_json else out(f"Added {space.name}. Choose it with --space.")


@spaces.command("set")
def spaces_set(
    name: str,
    schema: Annotated[str | None, _SCHEMA] = None,
    persona: Annotated[str | None, _PERSONA] = None,
    model: Annotated[str | None, _MODEL] = None,
    as_json: AsJson = False,
) -> None:
    """Change a space's schema, persona or model. Its memory stays."""
    with open_app() as app:
        space = app.spaces.update(name, schema=schema, persona=persona, model=model)
    out_json(asdict(space)) if as_json else _table(space)


@spaces.command("allow")
def spaces_allow(
    reader: str,
    source: str,
    undo: Annotated[bool, typer.Option("--undo", help="Withdraw the permission.")] = False,
    as_json: AsJson = False,
) -> None:
    """Let the space READER read the space SOURCE."""
    with open_app() as app:
        space = app.spaces.allow(reader, source, not undo)
    out_json(asdict(space)) if as_json else _table(space)


@personas.command("list")
def personas_list(as_json: AsJson = False) -> None:
    """List the personas."""
    with open_app() as app:
        listed = app.personas.list()
    rows = ((each.name, each.parts.get("identity", "")[:200]) for each in listed)
    out_json([asdict(each) for each in listed]) if as_json else out_table(("Name", "Who it is"), rows)


@personas.command("show")
def personas_show(name: str, as_json: AsJson = False) -> None:
    """Print a persona's parts."""
    with open_app() as app:
        _show(app.personas.get(name), as_json)


@personas.command("add")
def personas_add(name: str, like: Annotated[str, _PERSONA] = "companion", as_json: AsJson = False) -> None:
    """Add a persona, as a copy of another."""
    with open_app() as app:
        _show(app.personas.add(name, like=like), as_json)


@personas.command("set", context_settings={"ignore_unknown_options": True})
def personas_set(
    name: str,
    part: Annotated[str, typer.Argument(help=f"{_PARTS}, or tools.")],
    text: Annotated[str, typer.Argument(help="For tools, their names with commas between.")],
    as_json: AsJson = False,
) -> None:
    """Change one part of a persona."""
    tools = text.replace(",", " ").split() if part == "tools" else None
    with open_app() as app:
        _show(app.personas.edit(name, {} if part == "tools" else {part: text}, tools=tools), as_json)


@personas.command("import")
def personas_import(path: Path, as_json: AsJson = False) -> None:
    """Add a persona from a character card, in JSON or PNG."""
    with open_app() as app:
        _show(app.personas.import_card(path), as_json)


@personas.command("preview")
def personas_preview(
    name: str,
    text: Annotated[str, typer.Argument(help="What to say to it.")] = "",
    part: Annotated[str | None, typer.Option(metavar="NAME", help=f"This part alone: {_PARTS}.")] = None,
    space: InSpace = DEFAULT_SPACE,
    as_json: AsJson = False,
) -> None:
    """Hear how a persona answers. It has no memory, and nothing is stored."""
    with open_app() as app, stop_on_interrupt() as cancel:
        parts = app.personas.get(name).parts
        reply = app.personas.preview({part: parts.get(part, "")} if part else parts, text, space=space, cancel=cancel)
    out_json({"reply": reply}) if as_json else out(reply)


@personas.command("remove")
def personas_remove(name: str, as_json: AsJson = False) -> None:
    """Remove a persona of yours, or undo your changes to a shipped one."""
    with open_app() as app:
        app.personas.remove(name)
    out_json({"removed": name}) if as_json else out("Done.")


def _table(*listed: Space) -> None:
    rows = ((each.name, each.schema, each.persona, each.model or "the usual", ", ".join(each.reads)) for each in listed)
    out_table(("Name", "Schema", "Persona", "Model", "Also reads"), rows)


def _show(persona: Persona, as_json: bool) -> None:
    rows = [*((key, persona.parts.get(key, "")) for key in PERSONA_PARTS), ("tools", ", ".join(persona.tools))]
    out_json(asdict(persona)) if as_json else out_table((persona.name, ""), rows)

"""Commands for what is known: claims and their subjects."""

from dataclasses import asdict
from typing import Annotated

import typer

from companion.cli.terminal import AsJson, InSpace, OnlyInSpace, Ref, open_app, out, out_json, out_table
from companion.values import DEFAULT_SPACE, TOPICS, Claim

commands = typer.Typer()
claim = typer.Typer(help="Look at one claim, or change it.", no_args_is_help=True)
subjects = typer.Typer(help="List, merge and split the subjects of claims.", no_args_is_help=True)
commands.add_typer(claim, name="claim")
commands.add_typer(subjects, name="subjects")


@commands.command()
def claims(
    every: Annotated[bool, typer.Option("--all", help="Superseded, retracted and suggested ones too.")] = False,
    about: Annotated[str | None, typer.Option(metavar="SUBJECT", help="A subject's name, role or ID.")] = None,
    space: InSpace = DEFAULT_SPACE,
    as_json: AsJson = False,
) -> None:
    """List the claims that are current or disputed."""
    with open_app() as app:
        listed = (
            app.claims.list(space=space, statuses=None, about=about)
            if every
            else app.claims.list(space=space, about=about)
        )
        waiting = app.memory.waiting(space=space)
    if as_json:
        out_json([asdict(each) for each in listed])
        return
    rows = ((c.id, c.text, _standing(c), ", ".join(each.message for each in c.evidence[-3:])) for c in listed)
    out_table(("ID", "Claim", "Status", "Said in"), rows) if listed else out(
        "No claims yet. They come when a session closes."
    )
    if waiting.suggestions and not every:
        out(f"Suggestions that wait for `claim accept` or `claim reject`: {waiting.suggestions}. --all lists them.")


@claim.command("add")
def claim_add(
    text: Annotated[str, typer.Argument(help="The fact, in your own words.")],
    topic: Annotated[str, typer.Option(help=f"One of: {', '.join(TOPICS)}.")] = "other",
    space: InSpace = DEFAULT_SPACE,
    as_json: AsJson = False,
) -> None:
    """Add a fact about yourself or your people."""
    with open_app() as app:
        show_claim(app.claims.add(text, topic=topic, space=space), as_json=as_json)


@claim.command("still-true")
def claim_still_true(ref: Ref, space: OnlyInSpace = None, as_json: AsJson = False) -> None:
    """Let a superseded or disputed claim stand beside the one that seemed to contradict it."""
    with open_app() as app:
        app.claims.still_true(ref, space=space)
        show_claim(app.claims.get(ref), as_json=as_json)


@claim.command("show")
def claim_show(ref: Ref, space: OnlyInSpace = None, as_json: AsJson = False) -> None:
    """Show a claim with its evidence."""
    with open_app() as app:
        show_claim(app.claims.get(ref, space=space), as_json=as_json)


@claim.command("edit")
def claim_edit(
    ref: Ref,
    value: Annotated[str | None, typer.Argument(help="The right sentence, or for an older claim its value.")] = None,
    positive: Annotated[bool | None, typer.Option("--positive/--negative", help="Whether it is so or not so.")] = None,
    space: OnlyInSpace = None,
    as_json: AsJson = False,
) -> None:
    """Correct a claim. No later distilling undoes it."""
    with open_app() as app:
        show_claim(app.claims.edit(ref, value, positive=positive, space=space), as_json=as_json)


@claim.command("accept")
def claim_accept(ref: Ref, space: OnlyInSpace = None, as_json: AsJson = False) -> None:
    """Let a suggestion stand, or settle a conflict in this claim's favour."""
    with open_app() as app:
        app.claims.accept(ref, space=space)
        show_claim(app.claims.get(ref), as_json=as_json)


@claim.command("reject")
def claim_reject(ref: Ref, space: OnlyInSpace = None, as_json: AsJson = False) -> None:
    """Retract a claim as untrue. Its words stay in the transcript."""
    with open_app() as app:
        app.claims.reject(ref, space=space)
        show_claim(app.claims.get(ref), as_json=as_json)


@claim.command("pin")
def claim_pin(ref: Ref, space: OnlyInSpace = None, as_json: AsJson = False) -> None:
    """Keep a claim in every prompt."""
    with open_app() as app:
        app.claims.pin(ref, space=space)
        show_claim(app.claims.get(ref), as_json=as_json)


@claim.command("unpin")
def claim_unpin(ref: Ref, space: OnlyInSpace = None, as_json: AsJson = False) -> None:
    """Undo a pin, or a "remember that". It is then recalled like anything else that was said."""
    with open_app() as app:
        app.claims.pin(ref, False, space=space)
    out_json({"id": ref.upper(), "pinned": False}) if as_json else out(f"{ref.upper()} is no longer in every prompt.")


@subjects.command("list")
def subjects_list(space: InSpace = DEFAULT_SPACE, as_json: AsJson = False) -> None:
    """List the subjects, with their links to one another."""
    with open_app() as app:
        listed = app.claims.subjects(space=space)
    if as_json:
        out_json([asdict(each) for each in listed])
        return
    links = (", ".join(f"{link.relation} → {link.name}" for link in each.links if link.outward) for each in listed)
    rows = (
        (s.id, s.name, ", ".join(filter(None, [s.role, *s.aliases])), s.claims, to)
        for s, to in zip(listed, links, strict=True)
    )
    out_table(("ID", "Name", "Also", "Claims", "Links"), rows) if listed else out("No subjects yet.")


@subjects.command("merge")
def subjects_merge(subject: str, into: str, space: InSpace = DEFAULT_SPACE, as_json: AsJson = False) -> None:
    """Say that two subjects are the same one."""
    with open_app() as app:
        kept = app.claims.merge(subject, into, space=space)
    out_json({"id": kept}) if as_json else out(f"They are now one subject, {kept}.")


@subjects.command("split")
def subjects_split(
    name: str,
    refs: Annotated[list[str], typer.Argument(metavar="CLAIM_ID...")],
    space: OnlyInSpace = None,
    as_json: AsJson = False,
) -> None:
    """Move claims to a new subject with this name."""
    with open_app() as app:
        new = app.claims.split(refs, name, space=space)
    out_json({"id": new}) if as_json else out(f"They are now about {name} ({new}).")


def show_claim(found: Claim, *, as_json: bool) -> None:
    if as_json:
        out_json(asdict(found))
        return
    out(f"{found.id}  {found.text}  ({_standing(found)}, since {found.held_from})")
    for each in found.evidence:
        out(f"  {each.day}  “{each.text}” ({each.message})")


def _standing(found: Claim) -> str:
    flags = {
        "pinned": found.pinned,
        "held back": found.quiet,
        "edited": found.edited,
        found.kind: found.kind != "stated",
    }
    status = f"{found.status} on {found.held_to}" if found.held_to else found.status
    return ", ".join([status, *(name for name, is_set in flags.items() if is_set)])

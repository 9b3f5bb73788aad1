"""The line by which a message names a file that came with it."""

from companion import resources


def line(name: str, ref: str) -> str:
    return resources.prompt("chat.attached", name=name, id=ref)


def named_in(text: str) -> list[tuple[str, str]]:
    """Each file's name and ID."""
    lead = line("\0", "").partition("\0")[0]
    rests = (each.removeprefix(lead).removesuffix(")") for each in text.splitlines() if each.startswith(lead))
    return [(name, ref) for name, _, ref in (rest.rpartition(" (") for rest in rests)]

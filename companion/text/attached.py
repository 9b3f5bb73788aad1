"""The line by which a message names a file that came with it."""

import re
from collections.abc import Iterable
from functools import cache

from companion import resources


def line(name: str, ref: str) -> str:
    return resources.prompt("chat.attached", name=name, id=ref)


def named_in(text: str) -> list[tuple[str, str]]:
    """Each file's name and ID."""
    return _pattern().findall(text)


def words_of(text: str) -> str:
    """The message as it was typed."""
    words, count = _pattern().subn("", text)
    return words.strip() if count else text


def with_lines(words: str, files: Iterable[tuple[str, str]]) -> str:
    lines = "\n".join(line(name, ref) for name, ref in files)
    return f"{words}\n\n{lines}".strip() if lines else words


@cache
def _pattern() -> re.Pattern[str]:
    escaped = re.escape(line("NAME", "ID"))
    return re.compile(f"^{escaped.replace('NAME', '(.+)').replace('ID', '(N[0-9]{1,18})')}$", re.MULTILINE)

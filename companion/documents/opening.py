"""A page or a section of a document, to show to the user."""

import base64

from companion.documents.files import File
from companion.errors import NotFound
from companion.text import parts, words
from companion.text.sentences import spans
from companion.values import NotePart

# Of the best sentence's words in common with the reply, the share from which another is marked too.
_NEARLY_AS_MANY = 0.7


def part_of(file: File, number: int, about: str) -> NotePart:
    """Part 0 is the first. The sentences that `about` draws on are marked."""
    if file.picture:
        return NotePart(file.ref, file.name, 1, 1, "", "", picture=base64.b64decode(file.picture))
    found, number = parts.of(file.name, file.text), max(number, 1)
    if number > len(found):
        raise NotFound(f"{file.name} has {len(found)} pages or sections now, so there is no {file.ref}.{number}.")
    part = found[number - 1]
    text = parts.unwrapped(part.text) if parts.has_pages(file.text) else part.text
    return NotePart(file.ref, file.name, number, len(found), part.label, text, _drawn_on(text, about))


def _drawn_on(text: str, about: str) -> tuple[tuple[int, int], ...]:
    wanted = words.content_terms(about)
    shared = {(start, end): len(wanted & words.content_terms(text[start:end])) for start, end in spans(text)}
    enough = max(1, _NEARLY_AS_MANY * max(shared.values(), default=0))
    return tuple(span for span, count in shared.items() if count >= enough)

"""Telling what someone typed from what they pasted or quoted, by its layout alone, so in any language.

Pasted text can still be recalled; it only isn't held up as the user's word about themselves. Where the layout leaves
it open, the text counts as typed, and the model that reads it for facts says whose it is.
"""

import re

from companion.text import attached

_FENCED = re.compile(r"^[ \t]*```.*?(?:^[ \t]*```|\Z)", re.MULTILINE | re.DOTALL)
_LONG_QUOTATION = re.compile(r'"[^"]{80,}"|“[^“”]{80,}”|„[^„“]{80,}“|«[^«»]{80,}»')
# A line of a chat log, a mail's header or a form: "Tutor: …", "[10:02] Sam: …", "From: …".
_LABELLED = re.compile(r"(?:\[[^\]]{1,30}\] ?)?[\w .'-]{1,24}: \S")
_LIST_ITEM = re.compile(r"[-*•] |\d{1,2}[.)] ")
_SALUTATION_WORDS, _TYPED_LINE_CHARACTERS, _INTRODUCED_CHARACTERS = 5, 120, 600
COLONS = (":", "：")


def typed(message: str) -> str:
    """As `own_words`, and without the lines that name its files."""
    return own_words(attached.words_of(message))


def without_code(message: str) -> str:
    return _FENCED.sub("", message)


def own_words(message: str) -> str:
    """The message without code, quoted lines and long quotations, up to where pasted text begins."""
    text = _LONG_QUOTATION.sub("“…”", without_code(message))
    lines = [line.strip() for line in text.splitlines()]
    if len(lines) == 2 and lines[0].endswith(("?", "？")) and len(lines[1]) <= _TYPED_LINE_CHARACTERS:
        return "\n".join(filter(_is_unquoted, lines))  # A question, and one short line straight beneath it.
    lines = list(filter(_is_unquoted, lines))
    return "\n".join(lines[: _first_pasted(lines)])


def beneath_a_colon(message: str) -> str:
    """Short, plain text that counts as pasted only for the line above it, which may as well be "Some news:"."""
    own, said = typed(message), without_code(attached.words_of(message))
    if not own.endswith(COLONS):
        return ""
    rest = said.partition(own.splitlines()[-1])[2].strip()
    is_plain = own_words(rest).split() == rest.split() and not _LABELLED.match(rest)
    return rest if is_plain and len(rest) <= _INTRODUCED_CHARACTERS else ""


def perhaps_typed(message: str) -> str:
    """With what stands `beneath_a_colon`."""
    return "\n".join(filter(None, [typed(message), beneath_a_colon(message)]))


def _is_unquoted(line: str) -> bool:
    return bool(line) and not line.startswith((">", "|"))


def _first_pasted(lines: list[str]) -> int:
    labelled = [at for at, line in enumerate(lines) if _LABELLED.match(line)]
    for at, line in enumerate(lines[:-1]):
        greets_us = at == 0 and len(line.split()) == 1
        if line.endswith(",") and len(line.split()) <= _SALUTATION_WORDS and not greets_us:
            return at
        if len(labelled) > 1 and at == labelled[0]:
            return at
        introduces = line.endswith(COLONS) or (at == 0 and line.endswith(("?", "？")))
        if introduces and not _LIST_ITEM.match(lines[at + 1]):
            return at + 1
    return next((at for at in labelled if at > 0), len(lines))

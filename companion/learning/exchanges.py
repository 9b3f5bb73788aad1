"""A conversation as a model is given it to read: the user's lines numbered, and the assistant's marked as its own."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from companion import resources
from companion.agenda import queries as agenda
from companion.llm.requests import Line
from companion.store.database import Transaction
from companion.store.tables import MessageRow
from companion.text import pasted, tokens
from companion.text.quoting import one_line
from companion.text.sentences import sentences


@dataclass(frozen=True)
class UserLine:
    message: MessageRow
    text: str
    """A sentence that the user typed."""
    prompt: str = ""
    """What the assistant had just said, as far as it is shown."""
    prompt_id: int | None = None
    picked: str = ""
    """The assistant's option that the line means by "the second one", where that has been worked out."""


Part = Sequence[UserLine]


def without_reminders(tx: Transaction, transcript: Sequence[MessageRow]) -> list[MessageRow]:
    """A sentence that only asked for one is no fact and no decision."""

    def is_a_request(row: MessageRow) -> bool:
        return row.role == "user" and len(sentences(row.text)) == 1 and bool(agenda.led_to_by(tx, row.id))

    return [row for row in transcript if not is_a_request(row)]


def lines_of(
    transcript: Sequence[MessageRow], prompt_tokens: int, own_words: Callable[[str], str] = pasted.typed
) -> Iterator[UserLine]:
    """In a group chat it isn't known which speaker is the user, so there are none."""
    if len({row.speaker for row in transcript if row.role == "user"}) > 1:
        return
    for before, message in zip([None, *transcript], transcript, strict=False):
        prompt = _end_of(before.text, prompt_tokens) if before and before.role == "assistant" else ""
        typed = own_words(message.text) if message.role == "user" else ""
        for sentence in sentences(message.text) if typed else ():
            if sentence in typed:
                yield UserLine(message, sentence, prompt, before.id if before and prompt else None)


def in_parts(lines: Iterator[UserLine], most_lines: int, most_tokens: int) -> list[Part]:
    parts: list[list[UserLine]] = []
    size = 0
    for line in lines:
        size += (cost := tokens.estimate(line.text))
        if not parts or len(parts[-1]) == most_lines or size > most_tokens:
            parts.append([])
            size = cost
        parts[-1].append(line)
    return list(parts)


def numbered(part: Part) -> str:
    shown = []
    for number, line in enumerate(part, 1):
        if line.prompt and (number == 1 or part[number - 2].message is not line.message):
            shown.append(resources.prompt("claims.assistant", text=one_line(line.prompt)))
        shown.append(f"{number}. {one_line(line.text)}")
    return "\n".join(shown)


def _end_of(text: str, room: int) -> str:
    """A reply's question stands at its end."""
    kept: list[str] = []
    for sentence in reversed(sentences(text)):
        if kept and tokens.estimate(" ".join([sentence, *kept])) > room:
            break
        kept.insert(0, sentence)
    return " ".join(kept)


def whole_messages(lines: Iterator[UserLine], most_tokens: int) -> Iterator[UserLine]:
    """With a message's sentences together as far as they fit."""
    for _, own in groupby(lines, lambda line: line.message.id):
        for part in in_parts(own, most_tokens, most_tokens):
            yield replace(part[0], text=" ".join(line.text for line in part))


def worked_examples(instruction: str, examples: Sequence[Mapping[str, str]]) -> tuple[Line, ...]:
    lines = [Line("system", instruction)]
    for example in examples:
        answer = json.dumps(json.loads(example["answer"]), ensure_ascii=False, separators=(",", ":"))
        lines += [Line("user", example["asked"].strip()), Line("assistant", answer)]
    return tuple(lines)

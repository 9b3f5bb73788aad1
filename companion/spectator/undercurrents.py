"""Notes that turn on how a message felt: a dropped thread, frustration, and a moment that carried weight."""

from collections.abc import Iterator, Sequence

from companion import resources
from companion.jobs.questions import Ask
from companion.llm.replies import structured
from companion.spectator.finding import Finding
from companion.store.tables import MessageRow
from companion.text import pasted, tokens
from companion.text.quoting import one_line
from companion.text.sentences import sentences

_EVERYDAY, _ANNOYED, _WORRY, _HEARTFELT = "everyday", "annoyed with the assistant", "serious worry", "deeply moved"
_CARING, _PRACTICAL = "sympathy or concern", "an everyday tip or fact"
_QUOTED_TOKENS = 70
# A small model finds a worry and a feeling in many a cheerful chat. A moment of weight fills several messages.
_FEWEST_FOR_WEIGHT = 3


def findings(stretch: Sequence[MessageRow], ask: Ask) -> Iterator[Finding]:
    own = [row for row in stretch if row.role == "user" and not row.quiet and _typed(row)]
    if not own:
        return
    tones = _tones(own, ask)
    felt = [row for row, tone in zip(own, tones, strict=True) if tone != _EVERYDAY]
    if _ANNOYED in tones[1:]:  # Before the first reply, there is nothing to be annoyed with.
        yield Finding("frustration", _typed(felt[-1]), felt)
    elif len(felt) >= _FEWEST_FOR_WEIGHT and _HEARTFELT in tones:
        yield Finding("weight", _typed(own[tones.index(_HEARTFELT)]), felt)
    elif len(felt) == 1 and _went_unanswered(felt[0], stretch, ask):
        yield Finding("dropped", _typed(felt[0]), felt)


def _tones(own: Sequence[MessageRow], ask: Ask) -> list[str]:
    choices = [_EVERYDAY, _ANNOYED, _WORRY, _HEARTFELT]
    lines = "\n".join(f"{number}. {_quoted(_typed(row))}" for number, row in enumerate(own, 1))
    shape = structured.record(**{str(number): structured.one_of(choices) for number in range(1, len(own) + 1)})
    reply = ask(resources.prompt("spectator.tones", lines=lines, choices="; ".join(choices)), shape)
    return [reply[key] for key in shape["properties"]]


def _went_unanswered(message: MessageRow, stretch: Sequence[MessageRow], ask: Ask) -> bool:
    """A worry is dropped when its message has another subject too, and the reply takes up only that."""
    reply = next((row for row in stretch if row.number > message.number), None)
    if reply is None or reply.role != "assistant" or len(sentences(_typed(message))) < 2:
        return False
    question = resources.prompt("spectator.reply", text=_quoted(reply.text), no=_CARING, yes=_PRACTICAL)
    return bool(
        ask(question, structured.record(answer=structured.one_of([_CARING, _PRACTICAL])))["answer"] == _PRACTICAL
    )


def _typed(message: MessageRow) -> str:
    return pasted.own_words(message.text[:3000]).strip()


def _quoted(text: str) -> str:
    return one_line(tokens.shorten(text, _QUOTED_TOKENS))

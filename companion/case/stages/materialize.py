"""Materialize: the case as text, within its budget, in order of time and under the ID of each source's session."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from companion import resources
from companion.case.stages.focus import Focus
from companion.case.stages.integrate import Excerpt
from companion.case.stages.select import Verdict
from companion.index.pieces import ANNOTATION, ARTIFACT, NOTE
from companion.memory.pages import Page
from companion.text import tokens
from companion.text.dates import spoken
from companion.text.parts import label_in
from companion.text.quoting import inert, one_line

_MOST_REPEATS_NAMED = 2


@dataclass(frozen=True)
class Material:
    text: str
    included: tuple[Excerpt, ...]


def materialize(
    opened: Sequence[Page],
    excerpts: Sequence[Excerpt],
    focus: Focus | None,
    budget: int,
    cached: Sequence[Excerpt] | None = None,
) -> Material:
    """With `cached`, those come first and the order is the given one. Without it, the order is that of time."""
    parts = [page.text for page in opened]
    closing = [] if opened else _pointer(focus)
    room = (
        budget - sum(tokens.estimate(part) + 1 for part in parts + closing) - _size(resources.prompt("case.standing"))
    )
    shown = {ref for page in opened for ref in page.shown}
    included: list[Excerpt] = []
    for excerpt in [*(cached or ()), *excerpts]:
        headed = any(_group(each) == _group(excerpt) for each in (included if cached is None else included[-1:]))
        size = _size(_line(excerpt)) + (0 if headed else _size(_heading(excerpt)))
        if size <= room and excerpt.piece.ref not in shown:
            included.append(excerpt)
            room -= size
    by_time = sorted(included, key=lambda e: (_group(e), e.piece.session_id, e.piece.number, e.piece.id))
    passages = [each for each in included if each.verdict is Verdict.PASSAGE]
    # A small model answers from the passage nearest to the question, so the best comes last.
    by_time = [*(each for each in by_time if each not in passages), *reversed(passages)]
    in_order = by_time if cached is None else included
    for _, group in groupby(in_order, _group):
        together = list(group)
        parts += [_heading(together[0]), *map(_line, together)]
    if focus and not any(focus.sentence in each.text for each in included):
        closing = []
    return Material("\n".join(parts + closing), tuple(included))


def _pointer(focus: Focus | None) -> list[str]:
    if focus is None:
        return []
    who = one_line(focus.piece.speaker) or resources.prompt("case.the_user")
    return [resources.prompt("case.latest", who=who, day=spoken(focus.piece.date), text=one_line(focus.sentence))]


def _group(excerpt: Excerpt) -> tuple[bool, int, int]:
    """Preferences come last, next to the request that they govern."""
    if excerpt.verdict is Verdict.STANDING:
        return True, 0, 0
    return False, excerpt.piece.day, excerpt.piece.session_id


def _heading(excerpt: Excerpt) -> str:
    if excerpt.verdict is Verdict.STANDING:
        return resources.prompt("case.standing")
    return resources.prompt("case.day", day=spoken(excerpt.piece.date), id=excerpt.piece.ref.partition(".")[0])


def _line(excerpt: Excerpt) -> str:
    piece = excerpt.piece
    if excerpt.verdict is Verdict.PASSAGE:
        place = ", ".join(filter(None, [piece.speaker, label_in(piece.speaker, piece.sentences[0])]))
        wording = "case.lines" if "\n" in excerpt.text else "case.passage"
        return f"- {resources.prompt(wording, place=one_line(place), text=inert(excerpt.text))}"
    wording = {ARTIFACT: "agent" if piece.speaker else "notes", ANNOTATION: "observed", NOTE: "file"}.get(
        piece.role
    ) or ("named" if piece.speaker else "pasted" if excerpt.is_pasted else piece.role)
    said = resources.prompt(f"case.{wording}", name=one_line(piece.speaker), text=one_line(excerpt.text))
    asides = [resources.prompt("case.meant", words=words, day=spoken(day)) for words, day in excerpt.meanings]
    if excerpt.planned:
        asides.append(excerpt.planned)
    if excerpt.verdict is Verdict.STANDING:
        asides.append(f"{spoken(piece.date)} [{piece.ref}]")
    asides += dict.fromkeys(
        resources.prompt(f"case.{fact.state}", day=fact.ended and spoken(fact.ended), claim=one_line(fact.correction))
        for fact in excerpt.facts
    )
    if excerpt.repeats:
        days = sorted({each.date for each in excerpt.repeats})[:_MOST_REPEATS_NAMED]
        asides.append(
            resources.prompt("case.repeated", times=len(excerpt.repeats) + 1, days=", ".join(map(spoken, days)))
        )
    return f"- {said}{''.join(f' ({aside})' for aside in asides)}"


def _size(line: str) -> int:
    return tokens.estimate(line) + 2

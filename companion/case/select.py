"""Select: what the input needs, and not all that is related. Every piece gets a verdict."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from companion.case.access import Situation
from companion.case.need import Need
from companion.case.rank import BEARS, Ranked
from companion.case.retrieve import Pool
from companion.text import words

# For a question about the past: how far below the best score, in log odds, a piece is still taken.
_MARGIN, _FEWEST, _MOST = 3.6, 2, 20
_MOST_STANDING = 6
# Unasked, a memory has to be about the same thing. By kind of input: the similarity needed, and the most taken.
_UNASKED = {"request": (0.45, 4), "news": (0.5, 3), "general": (0.72, 3)}
# News isn't a request, so a preference must bear on it more plainly.
_BEARS_ON_NEWS = BEARS + 0.4
# A name in fewer than this share of the pieces is a particular person or thing in the user's life.
_RARE = 0.05
# Below this much evidence, in similarity plus half the words' coverage, nothing is on record.
_ON_RECORD = 0.5


class Verdict(StrEnum):
    MATCH = "matches"
    STANDING = "a standing preference"
    IN_PLAY = "still in play"
    IN_PROMPT = "already in the prompt"
    OUTRANKED = "others ranked higher"
    NOT_NEEDED = "not needed for this message"
    REPEATED = "repeats another"
    NO_ROOM = "no room"


@dataclass(frozen=True)
class Selection:
    chosen: tuple[tuple[Ranked, Verdict], ...]
    """Most needed first."""
    dropped: dict[int, Verdict]
    nothing_on_record: bool
    never_said: tuple[str, ...] = ()
    """Words of a question about the past that occur nowhere in memory."""


def select(need: Need, pool: Pool, ranked: Sequence[Ranked], situation: Situation) -> Selection:
    dropped = {each.piece.id: Verdict.IN_PROMPT for each in ranked if each.piece.ref in situation.in_prompt}
    free = [each for each in ranked if each.piece.id not in dropped]
    asks_past = need.kind == "past"
    on_record = asks_past and (_evidence(need, pool, ranked) or need.follows_up)
    chosen: dict[int, tuple[Ranked, Verdict]] = {}
    for group, verdict in (
        (_standing(need, free), Verdict.STANDING),
        (_answers(ranked) if on_record else [] if asks_past else _unasked(need, pool, free), Verdict.MATCH),
        ([each for each in free if need.follows_up and each.piece.ref in situation.working], Verdict.IN_PLAY),
    ):
        for each in group:
            if each.piece.id not in dropped:
                chosen.setdefault(each.piece.id, (each, verdict))
    for place, each in enumerate(free):
        if each.piece.id not in chosen:
            dropped[each.piece.id] = Verdict.OUTRANKED if on_record or place >= _MOST else Verdict.NOT_NEEDED
    never_said = [word for word in words.content_words(need.text) if pool.shares.get(words.stem(word)) == 0]
    return Selection(
        tuple(chosen.values()), dropped, asks_past and not on_record, tuple(never_said) if asks_past else ()
    )


def _evidence(need: Need, pool: Pool, ranked: Sequence[Ranked]) -> bool:
    best = ranked[:_MOST]
    if any(days.first <= each.piece.date <= days.last for days in need.days for each in best):
        return True
    if not need.terms:  # "What do you know about me?"
        return bool(best) and not need.days
    return any(
        each.similarity + each.coverage / 2 >= _ON_RECORD if each.piece.vectors else each.coverage > 0 for each in best
    )


def _answers(ranked: Sequence[Ranked]) -> list[Ranked]:
    return [each for at, each in enumerate(ranked[:_MOST]) if at < _FEWEST or each.score >= ranked[0].score - _MARGIN]


def _standing(need: Need, free: Sequence[Ranked]) -> list[Ranked]:
    bar = BEARS if need.kind == "request" else _BEARS_ON_NEWS
    return sorted((each for each in free if each.fit >= bar), key=lambda each: -each.fit)[:_MOST_STANDING]


def _unasked(need: Need, pool: Pool, free: Sequence[Ranked]) -> list[Ranked]:
    if need.kind not in _UNASKED:
        return []
    bar, most = _UNASKED[need.kind]
    names = [
        f" {name} "
        for name in need.names
        if pool.shares.get(name, 1) * len(pool.pieces) <= 3 or pool.shares.get(name, 1) < _RARE
    ]
    return list(_about_the_same(need, free[:_MOST], bar, names))[:most]


def _about_the_same(need: Need, best: Sequence[Ranked], bar: float, names: Sequence[str]) -> Iterator[Ranked]:
    for each in best:
        named = any(name in each.piece.terms for name in names)
        if need.kind == "general":
            # "Who is Noor?" is the user's own business; "What is the capital of France?" is not, though they went.
            same = each.similarity >= bar or (each.coverage > 0.99 and (named or each.piece.vectors is None))
        else:
            same = named or (each.similarity >= bar if each.piece.vectors else each.coverage >= bar)
        if same:
            yield each

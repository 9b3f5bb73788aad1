"""Select: what the input needs, and not all that is related. Every piece gets a verdict."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from companion.case.access import Situation
from companion.case.need import Need
from companion.case.rank import BEARS, Ranked
from companion.case.retrieve import Pool
from companion.text import words

# The numbers here were tuned on the benchmarks' data, with half of PrefEval's people kept aside.
# For a question about the past: how far below the best score, in log odds, a piece is still taken.
_MARGIN, _MOST = 4.2, 20
_MOST_STANDING = 6
# Unasked, a memory has to be about the same thing: the similarity needed, and the most taken.
_UNASKED, _MOST_UNASKED = 0.5, 3
# News isn't a request, so a preference must bear on it more plainly.
_BEARS_ON_NEWS = BEARS + 0.3
# A name in so few pieces, or so small a share of them, is a particular person or thing in the user's life.
_FEW, _RARE = 10, 0.05
# Evidence is a piece's similarity plus half its coverage of the words. Below the first, nothing is on record.
# From the second, a question that reads as general knowledge is about the user's life after all.
_ON_RECORD, _OWN_BUSINESS = 0.5, 0.8
# A question of fewer words than this, such as "What is jazz?", matches something in any life.
_SPECIFIC = 4
# With less similarity than this, a word that was never said casts doubt on whatever was found.
_SURE = 0.5
_MOST_IN_DOUBT = 4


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
    best = ranked[:_MOST]
    answering = _on_record(need, best) if need.kind == "past" else _own_business(need, pool, best)
    never_said = _never_said(need, pool, best) if answering else ()
    matches = _answers(best, in_doubt=bool(never_said)) if answering else _unasked(need, pool, free[:_MOST])
    in_play = [each for each in free if need.follows_up and each.piece.ref in situation.working]
    chosen: dict[int, tuple[Ranked, Verdict]] = {}
    for group, verdict in (
        (_standing(need, free), Verdict.STANDING),
        (matches, Verdict.MATCH),
        (in_play, Verdict.IN_PLAY),
    ):
        for each in group:
            if each.piece.id not in dropped:
                chosen.setdefault(each.piece.id, (each, verdict))
    for place, each in enumerate(free):
        if each.piece.id not in chosen:
            dropped[each.piece.id] = Verdict.OUTRANKED if answering or place >= _MOST else Verdict.NOT_NEEDED
    return Selection(tuple(chosen.values()), dropped, need.kind == "past" and not answering, never_said)


def _evidence(each: Ranked) -> float:
    return each.similarity + each.coverage / 2 if each.piece.vectors else each.coverage


def _on_record(need: Need, best: Sequence[Ranked]) -> bool:
    if need.follows_up or any(days.first <= each.piece.date <= days.last for days in need.days for each in best):
        return True
    if need.speakers or not need.terms:  # Anything about a speaker, or "What do you know about me?"
        return bool(best) and (bool(need.speakers) or not need.days)
    return any(_evidence(each) >= _ON_RECORD if each.piece.vectors else each.coverage > 0 for each in best)


def _own_business(need: Need, pool: Pool, best: Sequence[Ranked]) -> bool:
    """ "Who is Noor?" is the user's business. "What is the capital of France?" is not, though they went there."""
    return need.kind == "general" and any(
        (len(need.terms) >= _SPECIFIC and _evidence(each) >= _OWN_BUSINESS)
        or (each.coverage > 0.99 and _names(need, pool, each))
        for each in best[:5]
    )


def _never_said(need: Need, pool: Pool, best: Sequence[Ranked]) -> tuple[str, ...]:
    """Any other word may be a paraphrase of what was said, but a name has none."""
    if need.follows_up or need.days or need.speakers:
        return ()
    sure = any(each.similarity >= _SURE for each in best)
    unknown = (word for word in words.content_words(need.text) if pool.counts.get(words.stem(word)) == 0)
    return tuple(dict.fromkeys(word for word in unknown if not sure or words.stem(word) in need.names))[:3]


def _answers(best: Sequence[Ranked], *, in_doubt: bool) -> list[Ranked]:
    return [each for each in best[: _MOST_IN_DOUBT if in_doubt else None] if each.score >= best[0].score - _MARGIN]


def _standing(need: Need, free: Sequence[Ranked]) -> list[Ranked]:
    bar = BEARS if need.kind == "request" else _BEARS_ON_NEWS
    return sorted((each for each in free if each.fit >= bar), key=lambda each: -each.fit)[:_MOST_STANDING]


def _unasked(need: Need, pool: Pool, best: Sequence[Ranked]) -> list[Ranked]:
    if need.kind not in ("request", "news"):
        return []
    return [
        each
        for each in best
        if _names(need, pool, each) or (each.similarity if each.piece.vectors else each.coverage) >= _UNASKED
    ][:_MOST_UNASKED]


def _names(need: Need, pool: Pool, each: Ranked) -> bool:
    rare = (name for name in need.names if pool.counts.get(name, 0) <= max(_FEW, _RARE * pool.size))
    return each.piece.role == "user" and any(f" {name} " in each.piece.terms for name in rare)

"""Select: what the input needs, and not all that is related. Every piece gets a verdict."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from companion.case.access import Situation
from companion.case.need import Need
from companion.case.rank import BEARS, Ranked
from companion.case.retrieve import Pool
from companion.index.pieces import ASKS, NOTE
from companion.text import words
from companion.text.sentences import is_question, sentences

# The numbers here were tuned on the benchmarks' data, with half of PrefEval's people kept aside.
# For a question about the past: how far below the best score, in log odds, a piece is still taken.
_MARGIN, _MOST = 4.2, 20
_MOST_STANDING = 6
# Unasked, a memory has to be about the same thing: the similarity needed, and the most taken.
_UNASKED, _MOST_UNASKED = 0.5, 3
# News isn't a request, so a preference must bear on it more plainly.
_BEARS_ON_NEWS = BEARS + 0.6
# A name in so few pieces, or so small a share of them, is a particular person or thing in the user's life.
_FEW, _RARE = 10, 0.05
# Evidence is a piece's similarity plus half its coverage of the words. Below the first, nothing is on record.
# From the second, a question that reads as general knowledge is about the user's life after all.
_ON_RECORD, _OWN_BUSINESS = 0.5, 0.8
# A note was added in order to be used, so it takes less.
_IN_A_NOTE = 0.65
# A question of fewer words than this, such as "What is jazz?", matches something in any life.
_SPECIFIC = 4
# With less similarity than this, a word that was never said casts doubt on whatever was found.
_SURE = 0.45
# In fewer pieces than this, most everyday words have never come up, and their absence says nothing.
_MUCH_SAID = 300
# Similarities between unrelated sentences spread about this much, so the best of many is high by chance.
_SPREAD, _ABOVE_CHANCE = 0.08, 0.03
# What is absent has to be this share of what the question is about.
_ESSENTIAL = 0.25
_MOST_IN_DOUBT = 4


class Verdict(StrEnum):
    MATCH = "matches"
    STANDING = "a standing preference"
    IN_PLAY = "still in play"
    RELATED = "tells what has changed"
    HELD_BACK = "not to be brought up"
    DISMISSED = "marked as not relevant"
    OUTDATED = "no longer true"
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
    by_meaning: bool = True
    """Without it, that nothing was found may only mean that other words were used."""
    answers: bool = False
    """Whether the input is a question about the past that the chosen pieces should answer."""


Chosen = dict[int, tuple[Ranked, Verdict]]


def select(need: Need, pool: Pool, ranked: Sequence[Ranked], situation: Situation) -> Selection:
    present = situation.in_prompt | (frozenset() if need.kind == "past" else situation.standing_in_prompt)
    dropped = {each.piece.id: Verdict.IN_PROMPT for each in ranked if each.piece.ref in present}
    dropped |= {each.piece.id: Verdict.HELD_BACK for each in ranked if _is_held_back(need, pool, each)}
    dropped |= {each.piece.id: Verdict.DISMISSED for each in ranked if each.piece.ref in pool.dismissed}
    ranked = [each for each in ranked if dropped.get(each.piece.id) not in (Verdict.HELD_BACK, Verdict.DISMISSED)]
    free = [each for each in ranked if each.piece.id not in dropped]
    asked = [each for each in ranked if pool.facts.asked.get(each.piece.ref) in each.piece.sentences]
    # That the user once asked the same is no sign of an answer.
    best = [each for each in ranked if each.piece.speaker or set(each.piece.marks) != {ASKS}][:_MOST]
    on_the_day = any(days.first <= each.piece.date <= days.last for days in need.days for each in ranked[:_MOST])
    best = list(ranked[:_MOST]) if on_the_day or words.has_cue(need.text, "own_words") else best
    if need.kind == "past":
        answering = on_the_day or bool(asked) or _on_record(need, pool, best)
    else:
        answering = need.kind == "general" and ((on_the_day and not need.terms) or _own_business(need, pool, best))
    never_said = _never_said(need, pool, best) if answering else ()
    matches = _answers(best, in_doubt=bool(never_said)) if answering else _unasked(need, pool, free[:_MOST])
    in_play = [each for each in free if need.follows_up and each.piece.ref in situation.working]
    chosen: Chosen = {}
    for group, verdict in (
        (_standing(need, free), Verdict.STANDING),
        (matches, Verdict.MATCH),
        (asked, Verdict.MATCH),
        (in_play, Verdict.IN_PLAY),
    ):
        for each in group:
            if each.piece.id not in dropped:
                chosen.setdefault(each.piece.id, (each, verdict))
    chosen = _up_to_date(need, pool, chosen, free, dropped)
    for place, each in enumerate(free):
        if each.piece.id not in chosen and each.piece.id not in dropped:
            dropped[each.piece.id] = Verdict.OUTRANKED if answering or place >= _MOST else Verdict.NOT_NEEDED
    # "What do you know about me?" has no subject to miss, and the catalogue answers it.
    nothing = need.kind == "past" and not answering and bool(need.terms or need.days or not pool.size)
    answers = need.kind == "past" and answering and not never_said
    return Selection(tuple(chosen.values()), dropped, nothing, never_said, need.meaning is not None, answers)


def _is_held_back(need: Need, pool: Pool, each: Ranked) -> bool:
    if each.piece.ref not in pool.held_back:
        return False
    return not (need.kind == "past" and (_evidence(each) >= _ON_RECORD or each.piece.ref in pool.facts.asked))


def _up_to_date(need: Need, pool: Pool, chosen: Chosen, free: Sequence[Ranked], dropped: dict[int, Verdict]) -> Chosen:
    """Words that no longer hold come with those that do. Older values than the last come only when asked for."""
    wants_history = need.kind == "past" and (words.has_cue(need.text, "history") or bool(need.days or pool.period))
    kept: Chosen = {}
    for each, verdict in chosen.values():
        changed = pool.facts.changed_in(each.piece)
        related = [
            ref for fact in changed for ref in fact.related[: None if wants_history or fact.state == "disputed" else 2]
        ]
        gone = [fact for fact in changed if fact.state in ("superseded", "rejected")]
        ancient = any(fact.is_ancient for fact in gone) and len(each.piece.sentences) == 1 and not wants_history
        if ancient or each.piece.id in pool.facts.stale_notes or (gone and verdict is Verdict.STANDING):
            dropped[each.piece.id] = Verdict.OUTDATED
            related = related[:1]
        else:
            kept[each.piece.id] = each, verdict
        for other in (other for other in free if other.piece.ref in related and other.piece.id not in dropped):
            if pool.facts.changed_in(other.piece):
                kept.setdefault(other.piece.id, (other, Verdict.RELATED))
    return kept


def _evidence(each: Ranked) -> float:
    return each.similarity + each.coverage / 2 if each.piece.vectors else each.coverage


def _on_record(need: Need, pool: Pool, best: Sequence[Ranked]) -> bool:
    if need.follows_up:
        return True
    if need.speakers or not need.terms:  # Anything about a speaker, or "What do you know about me?"
        return bool(best) and (bool(need.speakers) or not need.days)
    # "Where do I work?" shares no word with "I started at Birchline". What counts is being closer than chance.
    chance = _SPREAD * math.sqrt(2 * math.log(pool.size + 2)) + _ABOVE_CHANCE
    return any(
        _evidence(each) >= _ON_RECORD or each.similarity >= chance if each.piece.vectors else each.coverage > 0
        for each in best
    )


def _own_business(need: Need, pool: Pool, best: Sequence[Ranked]) -> bool:
    """Who Noor is, is the user's business. The capital of France is not, though they went there."""
    return any(
        (len(need.terms) >= _SPECIFIC and _evidence(each) >= _OWN_BUSINESS)
        or (each.coverage > 0.99 and each.piece.role == "user" and len(need.terms) >= _SPECIFIC - 1)
        or (each.piece.role == NOTE and len(need.terms) > 1 and _evidence(each) >= _IN_A_NOTE)
        or (_names(need, pool, each) and (each.coverage > 0.99 or _introduces(need, each)))
        for each in best
    )


def _introduces(need: Need, each: Ranked) -> bool:
    text = each.piece.text
    places = (word.start() for word in re.finditer(r"\w+", text) if words.stem(words.fold(word[0])) in need.names)
    return any(words.has_cue(text[max(0, at - 50) : at], "introduces") for at in places)


def _never_said(need: Need, pool: Pool, best: Sequence[Ranked]) -> tuple[str, ...]:
    """An ordinary word may be a paraphrase of what was said, so it counts only when nothing is close."""
    # A long reply is recalled in pieces, and the name may have stood in the request that it answered.
    if need.follows_up or need.days or need.speakers or not best or words.has_cue(need.text, "revisits"):
        return ()
    found, said = "".join(each.piece.terms for each in best), sentences(need.text[:2000])
    # In "I go by Sam. What is my daughter called?", Sam is being told and not asked about.
    told = words.content_terms(" ".join(each for each in said[:-1] if not is_question(each)))
    absent = {name for name in need.names - told if name in need.terms and f" {name} " not in found}
    if pool.size >= _MUCH_SAID and best[0].piece.vectors and all(each.similarity < _SURE for each in best):
        # "Which instrument" names the kind of answer, and "oboe" is a fine one.
        subject = words.content_terms(words.without_cue(need.text, "kind_of_answer"))
        absent |= {term for term, count in pool.counts.items() if not count and term in subject - told}
    if sum(pool.weights[term] for term in absent) < _ESSENTIAL * sum(pool.weights.values()):
        return ()
    return tuple(dict.fromkeys(word for word in words.content_words(need.text) if words.stem(word) in absent))[:3]


def _answers(best: Sequence[Ranked], *, in_doubt: bool) -> list[Ranked]:
    taken: list[Ranked] = []
    for each in best[: _MOST_IN_DOUBT if in_doubt else None]:
        # A further piece of a long message has to match in its own right, and not by its neighbour.
        idle = _evidence(each) < _ON_RECORD / 2 and any(other.piece.ref == each.piece.ref for other in taken)
        if each.score >= best[0].score - _MARGIN and not idle:
            taken.append(each)
    return taken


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
    return each.piece.role in ("user", NOTE) and any(f" {name} " in each.piece.terms for name in rare)

"""Integrate: cut each source to the sentences that bear on the input, merge repeats, and fix relative dates.

Sources stay in their own words, so negation and doubt survive, and no model is called.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from companion.agenda import plans
from companion.case.stages.facts import Fact, Facts
from companion.case.stages.rank import Ranked
from companion.case.stages.select import Selection, Verdict, is_reply
from companion.index.pieces import ARTIFACT, ASKS, MESSAGE, PASTED, PIECE_TOKENS, TIMED, Piece
from companion.text import dates, formats, tokens, words

# The best few sources are given at length; the rest by their telling sentences.
_AT_LENGTH, _LONG_TOKENS, _SHORT_TOKENS = 2, 80, 27
_STANDING_TOKENS = 35
# Every token is waited for, and further matches seldom held evidence in the benchmarks. A line has a frame and a date.
_MATCH_TOKENS, _LINE_TOKENS = 510, 15
# Of a sentence's subject words. By judgement: it leaves room for "the user" and one other word.
_RETOLD = 0.75


@dataclass(frozen=True)
class Excerpt:
    piece: Piece
    verdict: Verdict
    text: str
    meanings: tuple[tuple[str, date], ...]
    """Words such as "yesterday", with the day that they meant."""
    repeats: tuple[Piece, ...] = ()
    """Where the same was said on other occasions."""
    facts: tuple[Fact, ...] = ()
    """What has become of the claims in `text`."""
    key: str = ""
    """The sentence that it is here for."""
    planned: str = ""
    """For a plan such as "the dentist is on Thursday", which day that is, and whether it has gone by."""

    @property
    def is_pasted(self) -> bool:
        marked = zip(self.piece.sentences, self.piece.marks, strict=True)
        return any(mark == PASTED and sentence in self.text for sentence, mark in marked)

    def cut_to_key(self) -> "Excerpt":
        return replace(
            self, text=self.key, meanings=dates.past_days(self.key, self.piece.date) if self.meanings else ()
        )


def integrate(selection: Selection, known: Facts, portrait: Mapping[str, str], today: date) -> list[Excerpt]:
    """Most needed first."""
    merged: dict[object, Excerpt] = {}
    matches = spent = 0
    for ranked, verdict in selection.chosen:
        matches += verdict is Verdict.MATCH
        piece = ranked.piece
        if verdict is Verdict.PASSAGE:
            merged[piece.id] = _passage(piece)
            continue
        changed = known.changed_in(piece)
        telling = [piece.sentences.index(fact.sentence) for fact in changed if verdict is Verdict.RELATED]
        room = _LONG_TOKENS if verdict is Verdict.MATCH and matches <= _AT_LENGTH else _SHORT_TOKENS
        if is_reply(piece) and room == _LONG_TOKENS:  # A list or a table is of no use in part.
            room = PIECE_TOKENS
        kept = sorted(set(telling)) or _sentences(ranked, room, verdict)
        text = _joined(piece.sentences, kept)
        timed = any(piece.marks[at] == TIMED for at in kept)
        key = piece.sentences[max(kept, key=ranked.sentence_match.__getitem__)]
        facts = tuple(fact for fact in changed if fact.sentence in text)
        excerpt = Excerpt(
            piece, verdict, text, dates.past_days(text, piece.date) if timed else (), facts=facts, key=key
        )
        if timed and piece.role == "user" and not (piece.speaker or excerpt.meanings):
            excerpt = replace(excerpt, planned=plans.dated(key, piece.date, today))
        if verdict is Verdict.MATCH and not facts:
            spent += tokens.estimate(text) + _LINE_TOKENS
            if spent > _MATCH_TOKENS and matches > _AT_LENGTH:
                continue
        # "I ran today" on two days is two events.
        same = piece.role, piece.speaker, tuple(words.words(text)), timed and piece.day
        if first := merged.get(same):
            latest, older = (excerpt, first) if piece.day > first.piece.day else (first, excerpt)
            excerpt = replace(latest, verdict=first.verdict, repeats=(*first.repeats, older.piece))
        merged[same] = excerpt
    return [each for each in merged.values() if not _retells(each, merged.values(), portrait)]


def _passage(piece: Piece) -> Excerpt:
    """Whole, and without its lead, which its line in the case stands in for."""
    body = piece.sentences[1:] or piece.sentences
    text = "\n".join(body) if formats.keeps_its_lines(piece.speaker) else " ".join(body)
    return Excerpt(piece, Verdict.PASSAGE, text, (), key=text)


def _retells(notes: Excerpt, others: Iterable[Excerpt], portrait: Mapping[str, str]) -> bool:
    """Whether these are notes whose point is made by words of the same session that are in the prompt too."""
    if notes.piece.source != ARTIFACT:
        return False
    own = (
        each.text for each in others if each.piece.source == MESSAGE and each.piece.session_id == notes.piece.session_id
    )
    portrayed = (text for ref, text in portrait.items() if ref.partition(".")[0] == notes.piece.ref)
    said, point = words.content_terms(" ".join([*own, *portrayed])), words.content_terms(notes.key)
    return bool(said) and len(point & said) >= _RETOLD * len(point)


def _sentences(ranked: Ranked, room: int, verdict: Verdict) -> list[int]:
    sizes = [tokens.estimate(sentence) for sentence in ranked.piece.sentences]
    order = [int(at) for at in np.argsort(-ranked.sentence_match, kind="stable")]
    if ranked.standing and verdict is not Verdict.MATCH:
        order, room = [ranked.standing.sentence, *order], _STANDING_TOKENS
    # An old question next to the telling sentences adds nothing, and a small model may answer it.
    telling = [at for at in order if ranked.piece.marks[at] != ASKS]
    order = [at for at in order if at in telling or at == order[0]]
    kept: set[int] = set()
    for at in order:
        if not kept or sum(sizes[each] for each in kept | {at}) <= room:
            kept.add(at)
    return sorted(kept)


def _joined(sentences: Sequence[str], kept: Sequence[int]) -> str:
    return " ".join(("… " if at - 1 not in kept and at > kept[0] else "") + sentences[at] for at in kept)

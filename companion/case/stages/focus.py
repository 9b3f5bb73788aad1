"""Pointing out the later of two statements that give different amounts for the same thing.

Counts, prices and times change, and claims don't cover them. Shown both, a small model often takes the older.
"""

from dataclasses import dataclass

from companion.case.stages.need import Need
from companion.case.stages.rank import Ranked
from companion.case.stages.select import Selection, Verdict
from companion.index.pieces import ASKS, Piece
from companion.text import words

# Both sentences have to match the question this well, in similarity plus coverage, and about equally.
# Chosen on LongMemEval's short-answer questions outside the answer benchmark's sample.
_PLAINLY, _AS_GOOD = 1.15, 0.7


@dataclass(frozen=True)
class Focus:
    piece: Piece
    sentence: str


def focus(need: Need, selection: Selection) -> Focus | None:
    asks_now = words.has_cue(need.text, "asks_amount") and not (need.days or words.has_cue(need.text, "history"))
    if (
        not (selection.answers and asks_now)
        or words.has_cue(need.text, "combines")
        or words.has_cue(need.text, "one_off")
    ):
        return None
    best = [each for each, verdict in selection.chosen if verdict is Verdict.MATCH and each.piece.role == "user"][:2]
    if len({each.piece.day for each in best}) < 2 or best[0].piece.speaker != best[1].piece.speaker:
        return None
    (weaker, *_), (stronger, *_) = amounts = sorted(map(_amount, best), key=lambda found: found[0])
    if weaker < max(_PLAINLY, stronger * _AS_GOOD):
        return None
    return max((found for _, found in amounts), key=lambda found: found.piece.day)


def _amount(each: Ranked) -> tuple[float, Focus]:
    """The best sentence that states an amount, with its match."""
    piece = each.piece
    matches = [
        (float(match) if mark != ASKS and words.has_cue(sentence, "amount") else 0)
        for match, mark, sentence in zip(each.sentence_match, piece.marks, piece.sentences, strict=True)
    ]
    return max(matches), Focus(piece, piece.sentences[matches.index(max(matches))])

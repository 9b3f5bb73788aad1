"""Which project an input is about, if any."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Literal

from companion import ids
from companion.case.stages.access import Scope, Situation
from companion.case.stages.need import Need
from companion.case.stages.rank import Ranked
from companion.index.pieces import MESSAGE, NOTE
from companion.projects import queries
from companion.store.database import Transaction
from companion.store.project_tables import ProjectRow
from companion.text import words
from companion.text.sentences import asks, clauses

Standing = Literal["asked", "perhaps", "not asked"]
"""Whether the input asks where the work stands."""

# A project is meant if one of so many leading pieces is its own, with this much evidence.
_LEADING, _POINTS_TO = 6, 0.3
# Some line is always near in meaning by chance. So vectors need more, and most for what may be a general question.
_ABOVE_CHANCE, _PLAINLY = 0.55, 0.7
# What its name adds to that, if the input has all of it, or else a word of its goal.
_NAMED, _IN_ITS_GOAL = 0.6, 0.25
_SHORTEST_SHORT_FORM = 4


def project_meant(
    tx: Transaction, need: Need, scope: Scope, ranked: Sequence[Ranked], situation: Situation, standing: Standing
) -> ProjectRow | None:
    """By its evidence, or else the one that is in play. "Where were we?" means the latest."""
    if not (rows := {row.id: row for row in queries.latest_first(tx, scope.spaces)}):
        return None
    found, named = _by_evidence(tx, ranked, situation), _by_name(tx, need, rows)
    scores = {number: found.get(number, 0) + named.get(number, 0) for number in found | named if number in rows}
    best, score = max(scores.items(), key=lambda each: each[1], default=(0, 0.0))
    in_play = [situation.project, *(ids.number("P", ref) for ref in situation.working)]
    current = next((rows[number] for number in in_play if number in rows), None)
    is_only_news = situation.is_for_a_small_model and bool(situation.earlier) and only_tells(need)
    is_aside = (need.may_be_general or is_only_news) and standing == "not asked" and not need.follows_up
    is_general = need.kind == "general" or (is_aside and score < _PLAINLY)
    if standing == "asked" or (current and not is_general):
        return rows[best] if score >= _NAMED else current or next(iter(rows.values()))
    return rows[best] if score >= _score_needed(need, is_general=is_general) else None


def only_tells(need: Need) -> bool:
    return need.kind == "news" and not any(map(asks, clauses(need.text)))


def _score_needed(need: Need, *, is_general: bool) -> float:
    if need.meaning:
        return _PLAINLY if is_general else _ABOVE_CHANCE
    return _NAMED if is_general else _POINTS_TO


def _by_evidence(tx: Transaction, ranked: Sequence[Ranked], situation: Situation) -> dict[int, float]:
    """Each project's best piece, and a little for its next two."""
    unseen = [each for each in ranked if each.piece.ref not in situation.in_prompt or each.piece.source != MESSAGE]
    leading = unseen[:_LEADING]
    of_session = queries.of_sessions(tx, {each.piece.session_id for each in leading})
    of_note = queries.with_notes(tx, {each.piece.row_id for each in leading if each.piece.source == NOTE})
    evidence: dict[int, list[float]] = defaultdict(list)
    for each in leading:
        holders, key = (
            (of_note, each.piece.row_id) if each.piece.source == NOTE else (of_session, each.piece.session_id)
        )
        for number in (project for holder, project in holders if holder == key):
            evidence[number].append(each.evidence)
    return {number: max(found) + sum(sorted(found)[-3:-1]) / 4 for number, found in evidence.items()}


def _by_name(tx: Transaction, need: Need, rows: Mapping[int, ProjectRow]) -> dict[int, float]:
    said, goals, scores = words.content_terms(need.text[:500]), queries.goals(tx), {}
    for number, row in rows.items():
        name = words.content_terms(row.name)
        if shared := {term for term in name if any(_is_short_for(each, term) for each in said)}:
            scores[number] = _NAMED * (len(shared) / len(name)) ** 0.5
        elif said & words.content_terms(goals.get(number, "")):
            scores[number] = _IN_ITS_GOAL
    return scores


def _is_short_for(said: str, term: str) -> bool:
    return said == term or (len(said) >= _SHORTEST_SHORT_FORM and term.startswith(said))

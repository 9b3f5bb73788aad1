"""What no ten best matches can give: a project's whole page, and a list of all of something that code has counted."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from companion import ids, resources
from companion.case.stages.access import Scope, Situation
from companion.case.stages.need import Need
from companion.case.stages.project_choice import Standing, only_tells, project_meant
from companion.case.stages.rank import Ranked
from companion.memory import pages
from companion.memory.claims import entities
from companion.memory.claims.statement import USER
from companion.memory.pages import Page
from companion.projects import page, queries
from companion.store.database import Transaction
from companion.text import provenance, tokens, words
from companion.text.dates import spoken
from companion.text.quoting import one_line
from companion.text.sentences import asks, clauses

# Of the budget. The rest is for what else the input needs.
_PAGE_SHARE, _LIST_SHARE = 0.8, 0.5
# Likeness to an example of a question that asks for a list, and the evidence from which a message is on it.
_ASKS_FOR, _ON_THE_LIST = 0.6, 0.55
_MAY_ASK_FOR, _TIME_TOKENS = 0.35, 30


def for_input(
    tx: Transaction, need: Need, scope: Scope, ranked: Sequence[Ranked], situation: Situation, today: date
) -> list[Page]:
    if need.kind == "chatter":
        return []
    ranked = [each for each in ranked if each.piece.ref not in scope.held_back | scope.dismissed]
    wanted, room = _list_wanted(need), int(situation.budget * _LIST_SHARE)
    listed = {"everyone": _everyone, "ongoing": _ongoing}.get(wanted)
    if listed and (found := listed(tx, scope, room)):
        return [found]
    standing = _standing(need, wanted)
    row = project_meant(tx, need, scope, ranked, situation, standing)
    if row and row.ref not in scope.dismissed and (project := queries.for_a_model(tx, row)):
        project = replace(project, totals=()) if _total_would_mislead(need, situation, standing) else project
        found = pages.of_project(tx, project, today, int(situation.budget * _PAGE_SHARE))
        if situation.earlier and not situation.is_on_its_page:
            return [replace(found, text=f"{found.text}\n{resources.prompt('projects.is_older')}")]
        return [found]
    return _times(ranked, room) if wanted == "times" else []


def sessions_told_by(tx: Transaction, opened: Sequence[Page]) -> set[int]:
    query = "SELECT session_id FROM project_sessions WHERE project_id = ?"
    return {number for each in opened for (number,) in tx.sql(query, [ids.number("P", each.ref)])}


def may_ask_where_it_stands(need: Need) -> bool:
    return _standing(need, _list_wanted(need)) != "not asked"


def brings_a_price(need: Need) -> bool:
    """And asks nothing. Shown the total from before, a model would add to it, and get that wrong."""
    return bool(provenance.amounts(need.text)) and not any(map(asks, clauses(need.text)))


def _standing(need: Need, wanted: str) -> Standing:
    if wanted == "standing":
        return "asked"
    is_like_it = need.kind != "chatter" and need.likeness.get("standing", 0) >= _MAY_ASK_FOR
    return "perhaps" if is_like_it else "not asked"


def _total_would_mislead(need: Need, situation: Situation, standing: Standing) -> bool:
    """It lacks a price that has just been given, and isn't asked for."""
    if need.kind == "past":
        return False
    is_behind = not situation.is_on_its_page and any(map(provenance.amounts, situation.earlier))
    return brings_a_price(need) or (is_behind and only_tells(need) and standing == "not asked")


def _list_wanted(need: Need) -> str:
    """By its likeness to examples: in meaning, or else in words."""
    examples = resources.table("requests")["overviews"]
    likeness = {kind: max(_in_common(need.text[:300], each) for each in lines) for kind, lines in examples.items()}
    likeness = {kind: max(by_words, need.likeness.get(kind, 0)) for kind, by_words in likeness.items()}
    best = max(likeness, key=likeness.__getitem__)
    return "times" if words.has_cue(need.text, "counts") else best if likeness[best] >= _ASKS_FOR else ""


def _in_common(said: str, example: str) -> float:
    """The share of all their words that both have, or of their subject words if the example has several."""
    pairs = [(set(words.terms(said)), set(words.terms(example)))]
    if len(subject := words.content_terms(example)) > 1:
        pairs.append((words.content_terms(said), subject))
    return max(len(ours & theirs) / len(ours | theirs) for ours, theirs in pairs)


def _everyone(tx: Transaction, scope: Scope, room: int) -> Page | None:
    known = [each for space in scope.spaces for each in entities.open_to_models(tx, entities.every(tx, space))]
    named = [
        f"{each.name} ({each.role})" if each.name and each.role else each.label for each in known if each.name != USER
    ]
    text = resources.prompt(
        "projects.people", count=len(named), names=tokens.shorten(one_line(", ".join(named)), room - 20)
    )
    return Page("", text, tuple(entities.messages_naming(tx, known))) if named else None


def _ongoing(tx: Transaction, scope: Scope, room: int) -> Page | None:
    rows = (row for row in queries.latest_first(tx, scope.spaces[:1]) if row.state == "live")
    if not (count := sum(row.ref not in scope.held_back for row in rows)):
        return None
    listed = page.catalogue(tx, scope.spaces[0], room - 20)
    return Page("", f"{resources.prompt('projects.live', count=count)}\n{listed.text}", listed.shown)


def _times(ranked: Sequence[Ranked], room: int) -> list[Page]:
    """One for each day on which the user told of it."""
    told = [
        each
        for each in ranked
        if each.piece.role == "user" and each.evidence >= _ON_THE_LIST and not each.piece.speaker
    ]
    by_day = {each.piece.date: each for each in reversed(told)}
    quoted, lines = [], [resources.prompt("projects.times", count=len(by_day))]
    for number, day in enumerate(sorted(by_day), 1):
        piece = by_day[day].piece
        said = one_line(tokens.shorten(piece.sentences[int(by_day[day].sentence_match.argmax())], _TIME_TOKENS))
        line = resources.prompt("projects.time", number=number, day=spoken(day), text=said)
        if (room := room - tokens.estimate(line) - 1) > _TIME_TOKENS:
            lines.append(line)
            quoted.append((piece.ref, said))
    return [Page("", "\n".join(lines), (), (), tuple(quoted))] if len(by_day) > 1 else []

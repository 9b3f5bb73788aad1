"""Which projects a session belongs to. Code proposes the nearest, and the model confirms them."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from companion import resources
from companion.index import keywords, pieces, vectors
from companion.jobs.questions import Ask
from companion.learning import exchanges
from companion.learning.exchanges import UserLine
from companion.learning.nearest import Meanings
from companion.llm.replies import structured
from companion.llm.requests import Line
from companion.projects import queries
from companion.runtime import Runtime
from companion.store import messages
from companion.store.database import Transaction
from companion.store.project_tables import ProjectRow
from companion.text import pasted, tokens, words
from companion.text.quoting import one_line, storable
from companion.values import Project

_LATEST, _FOUND, _MOST_ASKED, _MOST_FED, _LINES_COMPARED = 8, 20, 3, 2, 30
_READ_TOKENS, _ABOUT_TOKENS, _NAME_CHARACTERS = 700, 120, 60
# A model that says yes too readily is asked only about a project that is this near.
_NEAR = 0.3
# Above this a model's "no" is doubted, and below it a small one's "yes". A session that opens with an update belongs.
_VERY_NEAR = 0.45
# Between projects that are this close in nearness, names decide.
_A_TIE = 0.08
NAME = structured.record(name=structured.string(_NAME_CHARACTERS, 2))


@dataclass(frozen=True)
class Candidate:
    project: Project
    by_line: list[float]
    """How near each of the session's lines is to it."""
    nearness: float
    own_words: int
    """How many words of the session no other project has."""

    @property
    def is_very_near(self) -> bool:
        return self.nearness >= _VERY_NEAR

    def is_called(self, name: str) -> bool:
        """A model may deny that a session belongs here, and then give it this very name, or a shorter or longer one."""
        ours, theirs = words.content_terms(self.project.name), words.content_terms(name)
        return bool(ours and theirs) and (ours == theirs or (self.is_very_near and (ours < theirs or theirs < ours)))


def lesson(lines: Sequence[UserLine]) -> tuple[Line, ...]:
    """The conversation itself, which every question then extends."""
    said = resources.prompt("projects.conversation", lines=tokens.shorten(exchanges.numbered(lines), _READ_TOKENS))
    return (Line("system", f"{resources.prompt('projects.reader')}\n\n{said}"),)


def confirmed(
    near: Sequence[Candidate], ask: Ask, is_update: Callable[[], bool], *, is_easily_misled: bool
) -> list[Candidate]:
    """A second one has to be the nearest for some of the lines."""
    chosen: list[Candidate] = []
    for each in near[:_MOST_ASKED]:
        has_own_lines = not chosen or any(
            ours > max(theirs, _NEAR) + _NEAR for ours, theirs in zip(each.by_line, chosen[0].by_line, strict=True)
        )
        if len(chosen) < _MOST_FED and has_own_lines and (each.nearness >= _NEAR or not is_easily_misled):
            belongs = _belongs(each.project, ask, is_small=is_easily_misled)
            doubts_yes = belongs and is_easily_misled and not each.is_very_near
            is_named = is_easily_misled and each.own_words > 0
            doubts_no = not belongs and (each.is_very_near or is_named) and not chosen
            if doubts_yes or doubts_no:
                belongs = is_update()
            chosen += [each] if belongs else []
    return chosen


def _belongs(project: Project, ask: Ask, *, is_small: bool) -> bool:
    about = tokens.shorten("; ".join(entry.text for entry in project.entries), _ABOUT_TOKENS)
    question = resources.prompt("projects.same_project" if is_small else "projects.related")
    asked = resources.prompt("projects.belongs", name=one_line(project.name), about=one_line(about), question=question)
    if is_small:
        return structured.affirms(ask, asked)
    return structured.choose(ask, asked, ["Unrelated", "Related"]) == "Related"


def is_work(ask: Ask) -> bool:
    passing, ongoing = (resources.prompt(f"projects.{each}") for each in ("passing", "ongoing"))
    return (
        structured.choose(
            ask, resources.prompt("projects.is_work", passing=passing, ongoing=ongoing), [passing, ongoing]
        )
        == ongoing
    )


def name(language: str, ask: Ask) -> str:
    written = ask(resources.prompt("projects.name", language=language), NAME)
    return " ".join(storable(written["name"])[:_NAME_CHARACTERS].split()).strip("\"'.")


def candidates(rt: Runtime, space_id: int, lines: Sequence[UserLine], meanings: Meanings) -> list[Candidate]:
    """Nearest first: by meaning, and by words that no other of these projects has, such as names."""
    said = [line.text for line in lines]
    meanings.embed(
        [*said, whole := tokens.shorten(" ".join(f"{line.prompt} {line.text}" for line in lines), _READ_TOKENS // 3)]
    )
    with rt.db.read() as tx:
        projects = list(filter(None, (queries.for_a_model(tx, row) for row in _likely(tx, space_id, said, meanings))))
        texts = {each.id: _texts(tx, each) for each in projects}
    terms = {ref: words.content_terms(" ".join(own)) for ref, own in texts.items()}
    holders, found = Counter(term for own in terms.values() for term in own), []
    for project in projects:
        meanings.embed([*(own := texts[project.id]), summary := tokens.shorten(" ".join(own), _READ_TOKENS // 3)])
        by_line = [max(meanings.nearness(line, each) for each in own) for line in said]
        shared = sum(holders[term] == 1 for term in terms[project.id] & words.content_terms(" ".join(said)))
        best = sorted(by_line)[-2:]
        nearness = (sum(best) / len(best) + meanings.likeness(whole, summary)) / 2 + min(shared, 4) / 40
        found.append(Candidate(project, by_line, nearness, shared))
    tied_from = max((each.nearness for each in found), default=0) - _A_TIE
    return sorted(found, key=lambda each: (-each.own_words if each.nearness >= tied_from else 0, -each.nearness))


def _likely(tx: Transaction, space_id: int, said: Sequence[str], meanings: Meanings) -> list[ProjectRow]:
    """The latest few, and any whose sessions the index finds for these lines."""
    found = keywords.best(tx, space_id, sorted(words.content_terms(" ".join(said)))[:100], _FOUND)
    for text in said[:_FOUND] if meanings.is_like_the_index else ():
        found += vectors.nearest(tx, space_id, meanings.vectors[text], _FOUND) if text in meanings.vectors else []
    sessions = {each.session_id for each in pieces.load(tx, list(set(found)), with_vectors=False)}
    near = {project for _, project in queries.of_sessions(tx, sessions)}
    rows = queries.latest_first(tx, [space_id])
    return [*rows[:_LATEST], *[row for row in rows[_LATEST:] if row.id in near][:_LATEST]]


def _texts(tx: Transaction, project: Project) -> list[str]:
    entries = project.entries[:2] + project.entries[2:][-_LINES_COMPARED:]
    said = (pasted.typed(messages.by_id(tx, ref).text)[:400] for each in entries for ref in each.messages[:1])
    return list(dict.fromkeys([project.name, *(each.text for each in entries), *said]))

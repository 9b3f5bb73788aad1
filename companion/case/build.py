"""The stages of a case, in order. No chat model is called, and nothing but the indexes is written."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeVar

from companion.cancel import Cancel
from companion.case.stages import facts, overviews
from companion.case.stages.access import Situation, access
from companion.case.stages.focus import focus
from companion.case.stages.guidance import Guidance, guidance
from companion.case.stages.integrate import Excerpt, integrate
from companion.case.stages.materialize import Material, materialize
from companion.case.stages.need import Need, read_need
from companion.case.stages.rank import Ranked, rank
from companion.case.stages.retrieve import retrieve
from companion.case.stages.select import Selection, Verdict, select
from companion.errors import NotFound, StorageError
from companion.index import keywords, pieces, upkeep, widening
from companion.index.pieces import Piece
from companion.llm.embedder import reads
from companion.memory import pages
from companion.memory.pages import Page
from companion.runtime import Runtime
from companion.store.database import Transaction
from companion.text import words
from companion.text.sentences import asks

T = TypeVar("T")
Order = Callable[[Callable[..., Material], Sequence[Excerpt], Sequence[Ranked], Selection], Material]

_MOST_OPENED = 3
# Of the budget, when the input names something to open.
_OPENED_SHARE = 0.75
_NEARLY_ALL = 0.75


@dataclass(frozen=True)
class Case:
    text: str
    need: Need
    ranked: Sequence[Ranked]
    verdicts: dict[int, Verdict]
    """For every ranked piece, by its ID."""
    opened: Sequence[Page]
    excerpts: Sequence[Excerpt]
    milliseconds: dict[str, float]
    guidance: Guidance
    is_factual: bool
    """Whether the input asks about the past or memory bears on it strongly, so that the reply shouldn't stray."""

    def emptied(self) -> "Case":
        """For a turn that has read a document through, and has no room for the rest."""
        verdicts = self.verdicts | {each.piece.id: Verdict.NO_ROOM for each in self.excerpts}
        return replace(self, text="", verdicts=verdicts, opened=(), excerpts=(), guidance="", is_factual=True)

    @property
    def quoted(self) -> list[tuple[str, str]]:
        return [(each.piece.ref, each.text) for each in self.excerpts]

    @property
    def citable(self) -> list[tuple[str, str]]:
        """As `quoted`, with a document's ID naming the part."""
        return [
            *(each for page in self.opened for each in page.quoted),
            *((each.piece.place, each.text) for each in self.excerpts),
        ]

    @property
    def passages(self) -> list[Piece]:
        return [each.piece for each in self.excerpts if each.verdict is Verdict.PASSAGE]

    @property
    def allowed(self) -> list[Ranked]:
        """What was ranked, without what is held back."""
        return [each for each in self.ranked if self.verdicts[each.piece.id] is not Verdict.HELD_BACK]

    @property
    def has_what_is_asked(self) -> bool:
        """Whether one of the user's statements that the model sees has nearly all the input's words."""
        asked = words.content_terms(words.without_cue(self.need.text, "framing"))
        seen = (Verdict.MATCH, Verdict.IN_PORTRAIT)
        own = (each.piece for each in self.ranked if each.piece.role == "user" and self.verdicts[each.piece.id] in seen)
        told = (" ".join(each for each in piece.sentences if not asks(each)) for piece in own)
        return bool(asked) and any(len(asked & words.content_terms(each)) >= _NEARLY_ALL * len(asked) for each in told)

    @property
    def in_prompt(self) -> list[str]:
        """What matches, and is left out because the prompt has it."""
        return [
            each.piece.ref
            for each in self.ranked
            if self.verdicts[each.piece.id] is Verdict.IN_PROMPT and each.coverage
        ]

    @property
    def in_portrait(self) -> list[str]:
        """What would be here, if the portrait didn't have it."""
        return [each.piece.ref for each in self.ranked if self.verdicts[each.piece.id] is Verdict.IN_PORTRAIT]

    @property
    def ids(self) -> list[str]:
        return list(
            dict.fromkeys(
                [
                    *(ref for p in self.opened for ref in (*p.shown, *dict(p.quoted))),
                    *(e.piece.ref for e in self.excerpts),
                ]
            )
        )

    @property
    def used(self) -> list[str]:
        """What is here for its own sake, and not merely because it was in play."""
        needed = (excerpt.piece.ref for excerpt in self.excerpts if excerpt.verdict is not Verdict.IN_PLAY)
        return [*(page.ref for page in self.opened if page.ref), *needed]


CaseBuilder = Callable[[Runtime, str, Situation, Cancel], Case]


@dataclass
class _Stopwatch:
    milliseconds: dict[str, float] = field(default_factory=dict)
    _last: float = field(default_factory=time.perf_counter)

    def lap(self, stage: str, result: T) -> T:
        before, self._last = self._last, time.perf_counter()
        self.milliseconds[stage] = round((self._last - before) * 1000, 1)
        return result


def build_case(
    rt: Runtime,
    text: str,
    situation: Situation,
    cancel: Cancel,
    *,
    need: Need | None = None,
    order: Order | None = None,
) -> Case:
    """`need` saves reading the text again. `order` may lay the chosen excerpts out in another order."""
    watch = _Stopwatch()
    with suppress(StorageError):  # On a full disk, what is indexed can still be recalled.
        upkeep.index_keywords(rt)
    need = watch.lap("need", need or need_of(rt, text, situation, cancel))
    with rt.db.read() as tx:
        scope = watch.lap("access", access(tx, situation, text))
        opened = _open_named(tx, text, scope.spaces, situation)
        pool = watch.lap("retrieve", retrieve(tx, need, scope))
    ranked = watch.lap("rank", rank(need, pool, situation.continues))
    with rt.db.read() as tx:
        opened = opened or overviews.for_input(tx, need, scope, ranked, situation, rt.clock().date())
        told = overviews.sessions_told_by(tx, opened)
    selection = watch.lap("select", select(need, pool, ranked, situation))
    excerpts = watch.lap("integrate", integrate(selection, pool.facts, situation.portrait, rt.clock().date()))
    # Beside its page, a project's replies and notes would only bring back what was replaced, and the assistant's slips.
    excerpts = [each for each in excerpts if each.piece.session_id not in told or _is_wanted_beside_page(each, need)]
    pointer = focus(need, selection)
    lay_out = partial(materialize, opened, focus=pointer, budget=situation.budget)
    material = lay_out(excerpts)
    material = watch.lap("materialize", order(lay_out, material.included, ranked, selection) if order else material)
    verdicts = selection.dropped | {each.piece.id: Verdict.REPEATED for each, _ in selection.chosen}
    verdicts |= {each.piece.id: Verdict.NO_ROOM for each in excerpts}
    verdicts |= {each.piece.id: each.verdict for each in material.included}
    is_factual = bool(told) or selection.answers or need.kind == "past"
    reminder = guidance(need, selection, excerpts, opened)
    return Case(
        material.text, need, ranked, verdicts, opened, material.included, watch.milliseconds, reminder, is_factual
    )


def _is_wanted_beside_page(excerpt: Excerpt, need: Need) -> bool:
    return excerpt.piece.role == "user" or words.has_cue(need.text, "your_words")


def need_of(rt: Runtime, text: str, situation: Situation, cancel: Cancel) -> Need:
    with rt.db.read() as tx:
        spaces = situation.spaces(tx)
        speakers = [name for space in spaces for name in pieces.speakers(tx, space)]
        aliases = sorted(term for space in spaces for term in facts.other_names(tx, text, space))

    def frequency(term: str) -> int:
        with rt.db.read() as tx:
            return sum(keywords.frequency(tx, space, term) for space in spaces)

    need = read_need(
        text, situation.earlier, rt.clock().date(), speakers, partial(upkeep.embed_queries, rt, cancel), frequency
    )
    with rt.db.read() as tx:
        terms = dict.fromkeys(aliases if need.terms else (), 1.0) | widening.widen(tx, spaces, need.terms, text)
    return replace(need, terms=terms, is_foreign=not reads(rt.settings.current().embed_model, words.language(text)))


def _open_named(tx: Transaction, text: str, spaces: Sequence[int], situation: Situation) -> list[Page]:
    """IDs and session names in the input are opened by code, so this works on models that have no tools."""
    budget, searched = situation.budget, {f"N{number}" for number in situation.searched}
    named = [ref for ref in pages.named_in(tx, spaces, text) if ref not in searched][:_MOST_OPENED]
    opened = []
    for ref in named:
        with suppress(NotFound):
            is_asked = situation.is_users_own and ref in text.upper()
            opened.append(pages.open_page(tx, spaces, ref, int(budget * _OPENED_SHARE / len(named)), whole=is_asked))
    return opened

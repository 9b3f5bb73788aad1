"""What a message ends on a page: code proposes the nearest earlier line, and the model confirms it.

A line that wrongly stays does less harm than one that wrongly goes, since the page gives the user's words in order.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from companion import resources
from companion.jobs.questions import Ask
from companion.learning.nearest import Meanings
from companion.learning.reconciling import PageLine, Verdict
from companion.llm.replies import structured
from companion.projects import figures
from companion.text import provenance, words
from companion.text.quoting import one_line
from companion.text.sentences import clauses

# Likeness in meaning, and half the share of words in common. From the last, the model isn't asked.
_SETTLES, _NEAR, _SURE = 0.45, 0.65, 0.8
# By judgement: a price that changes by more is as likely to be that of another thing from the same seller.
_MOST_RISE, _WHAT_CHARACTERS = Decimal("1.25"), 40
_REASON = re.compile(r"[,，、;] ?")


def judge(
    name: str, meanings: Meanings, ask: Ask, said: str, new: Sequence[PageLine], earlier: Sequence[PageLine]
) -> Verdict:
    meanings.embed([_subject(each) for each in (*new, *earlier)])
    pairs = _Pairs(frozenset(words.terms(name)), meanings, ask)
    priced = [old for old in earlier if old.role in ("offer", "agreed")]
    waiting = [old for old in earlier if old.kind == "open"]
    outdated, accepted = list[PageLine](), list[PageLine]()
    for line in new:
        ended = pairs.same_as(line, waiting, least=_NEAR if line.kind == "open" else _SETTLES)
        if line.kind == "figure" and line.role not in ("limit", "part"):
            ended += (
                _repriced(line, said, new, earlier) or pairs.same_as(line, priced) or pairs.named_again(line, priced)
            )
        elif line.kind in ("decided", "ruled_out"):
            undone = pairs.same_as(line, [old for old in earlier if old.kind == "decided"])
            ended += undone
            if line.kind == "ruled_out":
                ended += pairs.same_as(line, priced) or pairs.refunded(line, said, earlier)
                ended += pairs.turned_down(line, earlier)
            else:
                offers = [old for old in priced if old.role == "offer"]
                accepted += _offers_named(line, new, offers) or pairs.same_as(line, offers, least=_SURE)
                ended += _just_answered(line, waiting, pairs.common)
                ended += [each for old in undone for each in pairs.prices_of(old, priced, instead=line)]
        outdated += ended
    return outdated, [old for old in dict.fromkeys(accepted) if old not in outdated]


def _repriced(line: PageLine, said: str, new: Sequence[PageLine], earlier: Sequence[PageLine]) -> list[PageLine]:
    """In "2900, not 2500", the old amount says which line is meant."""
    named = provenance.amounts(said) - {each.amount for each in new}
    is_alone = not any(each.kind == "figure" and each is not line for each in new)
    return [old for old in earlier if is_alone and old.role != "limit" and old.amount in named][-1:]


def _offers_named(decided: PageLine, new: Sequence[PageLine], offers: Sequence[PageLine]) -> list[PageLine]:
    """By a word of the label that stood beside the amount: of "worktops: oak 1100, laminate 450", not "worktops"."""
    dropped = words.content_terms(" ".join(_subject(each) for each in new if each.kind == "ruled_out"))
    chosen = words.content_terms(_subject(decided)) - dropped
    named = [old for old in offers if chosen & words.content_terms(old.text) & _beside_its_amount(old)]
    return named if len(named) == 1 else []


def _beside_its_amount(figure: PageLine) -> set[str]:
    own = (each for each in clauses(figure.sentence) if figure.amount in provenance.amounts(each))
    return words.content_terms(" ".join(own))


def _just_answered(line: PageLine, waiting: Sequence[PageLine], common: frozenset[str]) -> list[PageLine]:
    """The one point that the message before left open, if this picks from the reply to it or has one of its words."""
    if not line.message:
        return []
    before = line.message.session_id, line.message.number - 2
    asked = [old for old in waiting if old.message and (old.message.session_id, old.message.number) == before]
    if len(asked) != 1:
        return []
    return (
        asked if line.option_id or words.content_terms(line.text) & words.content_terms(asked[0].text) - common else []
    )


def _is_about_as_much(one: PageLine, other: PageLine) -> bool:
    less, more = sorted((one.amount or 0, other.amount or 0))
    return 0 < less < more <= less * _MOST_RISE


def _subject(line: PageLine) -> str:
    """Without its reason, which may name other things."""
    return _REASON.split(line.text)[0]


@dataclass(frozen=True)
class _Pairs:
    common: frozenset[str]
    """The words of the project's name, which tell no two of its lines apart."""
    meanings: Meanings
    ask: Ask

    def same_as(self, line: PageLine, earlier: Sequence[PageLine], least: float = _NEAR) -> list[PageLine]:
        best = max(reversed(earlier), key=lambda old: self._nearness(line, old), default=None)
        if best is None or (nearness := self._nearness(line, best)) < least:
            return []
        asked = resources.prompt("projects.pair", old=one_line(best.text), new=one_line(line.text))
        return [best] if nearness >= _SURE or structured.affirms(self.ask, asked) else []

    def named_again(self, line: PageLine, priced: Sequence[PageLine]) -> list[PageLine]:
        """Two labels for one thing may share nothing. The user's words beside two amounts of about one size do."""
        agreed = [old for old in priced if old.role == "agreed" and _is_about_as_much(old, line)]
        if not agreed:
            return []
        asked = resources.prompt("projects.what_for", words=one_line(line.sentence), amount=f"{line.amount:f}")
        answer = self.ask(asked, structured.record(what=structured.string(_WHAT_CHARACTERS)))["what"]
        names = {each for each in words.content_terms(answer) & words.content_terms(line.sentence) if each.isalpha()}
        names = {each for each in names - self.common if not figures.is_currency(figures.unit_called(each))}
        named = [old for old in agreed if names & words.content_terms(old.sentence)]
        return named if len(named) == 1 else []

    def turned_down(self, dropped: PageLine, earlier: Sequence[PageLine]) -> list[PageLine]:
        """The one quote that it names in the user's words, with what that quote's message left open about it."""
        offers = [old for old in earlier if old.role == "offer" and self._terms(dropped) & _beside_its_amount(old)]
        if len(offers) != 1:
            return []
        beside = (old for old in earlier if old.kind == "open" and old.message is offers[0].message)
        return [*offers, *(old for old in beside if self._terms(old) & self._terms(offers[0]))]

    def refunded(self, dropped: PageLine, said: str, earlier: Sequence[PageLine]) -> list[PageLine]:
        """What was paid for a thing stays spent when that is dropped, unless the money came back."""

        def came_back(old: PageLine) -> bool:
            asked = resources.prompt("projects.refund", old=old.written, words=one_line(said), amount=old.amount)
            return structured.choose(self.ask, asked, ["Unchanged", "Refunded"]) == "Refunded"

        paid = [old for old in earlier if old.role in ("paid", "part") and self._nearness(dropped, old) >= _NEAR]
        named = [old for old in paid if self._terms(dropped) & words.content_terms(old.sentence)]
        return list(filter(came_back, named or paid))

    def prices_of(self, undone: PageLine, priced: Sequence[PageLine], instead: PageLine) -> list[PageLine]:
        """Those that name what was chosen before, and not what is chosen now."""
        only_before = self._terms(undone) - self._terms(instead)
        return [old for old in priced if self._terms(old) & only_before and self._nearness(undone, old) >= _SURE]

    def _terms(self, line: PageLine) -> set[str]:
        return words.content_terms(_subject(line)) - self.common

    def _nearness(self, one: PageLine, other: PageLine) -> float:
        ours, theirs = self._terms(one), self._terms(other)
        shared = len(ours & theirs) / max(1, min(len(ours), len(theirs)))
        likeness = self.meanings.likeness(_subject(one), _subject(other))
        return likeness + shared / 2 if self.meanings.vectors else shared

"""What a new claim does to a near one. The model says what each is about, and code decides from that.

A small model finds a contradiction in nearly any pair, such as two allergies or two pets, so its word alone is
never enough to retire a claim.
"""

import json
from dataclasses import dataclass
from enum import Enum, auto

from companion import resources
from companion.distilling.claims.nearest import CLOSE, Known
from companion.jobs.questions import Ask
from companion.llm.replies import structured
from companion.llm.requests import Json, Line
from companion.memory.claims.statement import Proposal
from companion.text import words
from companion.text.particulars import particulars
from companion.text.quoting import one_line

_ENDED = "ended"
_DID = ["added", "changed", "repeated", "detail"]
# Of the earlier claim's subject words, the share that the later one exceeds when both are about one thing.
_SAME_THING = 0.5


class Verdict(Enum):
    UNRELATED = auto()
    REPEATS = auto()
    REFINES = auto()
    SAYS_LESS = auto()
    CHANGES = auto()
    DOUBT = auto()


@dataclass(frozen=True)
class _Told:
    """A claim and the user's words for it. The model pads a claim, so those show better what it is about."""

    claim: str
    evidence: str

    @property
    def first_term(self) -> str:
        """What a value belongs to, as in "rent is 1100"."""
        return next(iter(self._terms), "")

    @property
    def last_term(self) -> str:
        """What is liked, owned or done, as in "i love coffee"."""
        return next(reversed(self._terms), "")

    def has(self, term: str) -> bool:
        return term in words.terms(f"{self.claim} {self.evidence}")

    @property
    def _terms(self) -> list[str]:
        in_claim = words.content_terms(self.claim)
        return [term for term in words.terms(self.evidence) if term in in_claim and not words.has_cue(term, "timed")]


def lesson() -> tuple[Line, ...]:
    """The task and its worked examples. The first line is the instruction."""
    lines = [Line("system", resources.prompt("claims.comparer", kinds=", ".join(_kinds())))]
    for example in resources.table("prompts/claims")["comparisons"]:
        answer = json.dumps({key: example[key] for key in _shape()["properties"]})
        lines += [Line("user", _request(example["old"], example["new"])), Line("assistant", answer)]
    return tuple(lines)


def compare(old: Known, new: Proposal, ask: Ask) -> Verdict:
    by_words = _by_words(old.text, new.text)
    if by_words is Verdict.REPEATS:
        return by_words
    if old.message_id == new.message.id:  # The same words, read a second time.
        return by_words if by_words is Verdict.REFINES else _reworded(old.text, new.text)
    earlier, later = _Told(old.text, old.evidence), _Told(new.text, new.evidence)
    if old.epoch > new.message.epoch:
        earlier, later = later, earlier
    reply = ask(_request(earlier.claim, later.claim), _shape())
    if reply["later"] == _ENDED and reply["earlier"] != _ENDED and reply["did"] == "changed":
        return _ended(earlier, later, reply["earlier"], is_close=old.closeness >= CLOSE)
    if by_words is not Verdict.UNRELATED:
        return by_words
    if reply["did"] == "repeated" and _reworded(old.text, new.text) is Verdict.REPEATS:
        return Verdict.REPEATS
    # The model also says "added" of a new age. Between two values of one kind, its word on that isn't needed.
    has_new_value = reply["earlier"] == reply["later"] and _has_other_particulars(earlier, later)
    if not (reply["did"] == "changed" or has_new_value):
        return Verdict.UNRELATED
    verdict = _changed(earlier, later, reply)
    is_same_session = old.session_id == new.message.session_id
    if verdict is Verdict.CHANGES and is_same_session and reply["later"] in _listed("sometimes_two"):
        return Verdict.DOUBT
    return verdict


def _ended(earlier: _Told, later: _Told, kind: str, *, is_close: bool) -> Verdict:
    share, is_vital = _share(earlier.claim, later.claim), kind in _listed("vital")
    names_it = bool(own := particulars(earlier.claim)) and own <= particulars(later.claim)
    if not is_vital and (names_it or later.has(earlier.last_term)):
        return Verdict.CHANGES
    if not is_close:
        return Verdict.DOUBT if kind in _listed("one_each") else Verdict.UNRELATED
    return Verdict.CHANGES if share > (_SAME_THING if is_vital else 0) else Verdict.DOUBT


def _changed(earlier: _Told, later: _Told, reply: Json) -> Verdict:
    kind, is_same_kind = reply["later"], reply["earlier"] == reply["later"]
    has_other_particulars = _has_other_particulars(earlier, later)
    is_same_thing = _share(earlier.claim, later.claim) > _SAME_THING
    if _denies(earlier.claim) != _denies(later.claim) and (is_same_thing or later.has(earlier.last_term)):
        return Verdict.DOUBT if {reply["earlier"], kind} & set(_listed("vital")) else Verdict.CHANGES
    if is_same_kind and kind in _listed("one_each"):
        # "You live in a flat" names no other place than "You live in Leeds" does.
        names_nothing = not (particulars(earlier.claim) or particulars(later.claim))
        return Verdict.CHANGES if has_other_particulars or names_nothing else Verdict.UNRELATED
    if is_same_kind and kind in _listed("perhaps_one_each"):
        return Verdict.DOUBT
    if is_same_kind and kind in _listed("values") and has_other_particulars and later.has(earlier.first_term):
        return Verdict.CHANGES
    if {reply["earlier"], kind} <= set(_listed("one_a_thing")) and is_same_thing:
        # Car insurance and pet insurance share most of their words.
        if not (later.has(earlier.first_term) or earlier.has(later.first_term)):
            return Verdict.DOUBT if has_other_particulars else Verdict.UNRELATED
        return Verdict.CHANGES if has_other_particulars or kind == "favourite" else Verdict.UNRELATED
    return Verdict.UNRELATED


def _has_other_particulars(earlier: _Told, later: _Told) -> bool:
    before, after = particulars(earlier.claim), particulars(later.claim)
    return bool(before - after and after - before)


def _by_words(old: str, new: str) -> Verdict:
    before, after = words.content_terms(old), words.content_terms(new)
    if _denies(old) != _denies(new) or not (before and after):
        return Verdict.UNRELATED
    if before == after:
        return Verdict.REPEATS
    if before < after:
        return Verdict.REFINES
    return Verdict.SAYS_LESS if after < before else Verdict.UNRELATED


def _reworded(old: str, new: str) -> Verdict:
    """A repeat becomes evidence of the old claim, so it has to have the same names and numbers."""
    is_same = particulars(old) == particulars(new) and max(_share(old, new), _share(new, old)) >= _SAME_THING
    return Verdict.REPEATS if is_same else Verdict.UNRELATED


def _share(earlier: str, later: str) -> float:
    """How much of what the earlier one is about, apart from its names and numbers, the later one has."""
    about = words.content_terms(earlier)
    about = about.difference(words.terms(" ".join(particulars(earlier)))) or about
    return len(about.intersection(words.terms(later))) / max(len(about), 1)


def _denies(text: str) -> bool:
    return words.has_cue(text, "negated")


def _request(earlier: str, later: str) -> str:
    return resources.prompt("claims.compare", old=one_line(earlier), new=one_line(later))


def _shape() -> Json:
    kinds = structured.one_of(_kinds())
    return structured.record(earlier=kinds, later=kinds, did=structured.one_of(_DID))


def _kinds() -> list[str]:
    return [
        *dict.fromkeys(kind for group in resources.table("prompts/claims")["kinds"].values() for kind in group),
        _ENDED,
    ]


def _listed(group: str) -> list[str]:
    return list(resources.table("prompts/claims")["kinds"][group])

"""What a new claim does to a near one. The model says what each is about, and code decides from that.

A small model finds a contradiction in nearly any pair, such as two allergies or two pets, so its word alone is
never enough to retire a claim.
"""

import json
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
    earlier, later = (old.text, new.text) if old.epoch <= new.message.epoch else (new.text, old.text)
    reply = ask(_request(earlier, later), _shape())
    if reply["later"] == _ENDED and reply["earlier"] != _ENDED and reply["did"] == "changed":
        return _ended(reply["earlier"], is_close=old.closeness >= CLOSE, share=_share(earlier, later))
    if by_words is not Verdict.UNRELATED:
        return by_words
    if reply["did"] == "repeated":
        return _reworded(old.text, new.text)
    return _changed(earlier, later, reply) if reply["did"] == "changed" else Verdict.UNRELATED


def _ended(kind: str, *, is_close: bool, share: float) -> Verdict:
    if not is_close:
        return Verdict.DOUBT if kind in _listed("one_each") else Verdict.UNRELATED
    is_same_thing = share > (_SAME_THING if kind in _listed("vital") else 0)
    return Verdict.CHANGES if is_same_thing else Verdict.DOUBT


def _changed(earlier: str, later: str, reply: Json) -> Verdict:
    kind, is_same_kind = reply["later"], reply["earlier"] == reply["later"]
    before, after = particulars(earlier), particulars(later)
    has_other_particulars = bool(before - after and after - before)
    is_same_thing = _share(earlier, later) > _SAME_THING
    if _denies(earlier) != _denies(later) and is_same_thing:
        return Verdict.DOUBT if {reply["earlier"], kind} & set(_listed("vital")) else Verdict.CHANGES
    if is_same_kind and kind in _listed("one_each"):
        # "You live in a flat" names no other place than "You live in Leeds" does.
        return Verdict.CHANGES if has_other_particulars or not (before or after) else Verdict.UNRELATED
    if is_same_kind and kind in _listed("perhaps_one_each"):
        return Verdict.DOUBT
    if {reply["earlier"], kind} <= set(_listed("one_a_thing")) and is_same_thing:
        return Verdict.CHANGES if has_other_particulars or kind == "favourite" else Verdict.UNRELATED
    return Verdict.UNRELATED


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
    return [*(kind for group in resources.table("prompts/claims")["kinds"].values() for kind in group), _ENDED]


def _listed(group: str) -> list[str]:
    return list(resources.table("prompts/claims")["kinds"][group])

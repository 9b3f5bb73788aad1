"""What a new message does to a page: which lines it replaces or settles, and which quoted price it accepts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from string import ascii_uppercase

from companion import resources
from companion.jobs.questions import Ask
from companion.learning import exchanges, notes
from companion.learning.nearest import Meanings
from companion.llm.replies import structured
from companion.llm.requests import Line
from companion.store.tables import MessageRow
from companion.text import pasted, provenance, tokens, words
from companion.text.quoting import one_line
from companion.text.sentences import sentences
from companion.values import EntryKind, FigureRole

_MOST_SHOWN, _WORDS_TOKENS = 20, 120
_SPENT = ("paid", "part")


@dataclass(eq=False)
class PageLine:
    """An entry, stored or not, while a session is read."""

    kind: EntryKind
    text: str
    amount: Decimal | None
    unit: str
    role: FigureRole | None
    message: MessageRow | None
    epoch: float
    """Only a message from this time on can end it."""
    row_id: int | None = None
    option_id: int | None = None
    ended_by: int | None = None

    @property
    def written(self) -> str:
        return notes.as_written(self.kind, self.text, self.amount, self.role)

    @property
    def sentence(self) -> str:
        """The user's that has its amount."""
        said = sentences(pasted.perhaps_typed(self.message.text)) if self.message else []
        return next((each for each in said if self.amount in provenance.amounts(each)), "")


Verdict = tuple[list[PageLine], list[PageLine]]
"""The earlier lines that are outdated, and the prices that are accepted."""
Judge = Callable[[str, Sequence[PageLine], Sequence[PageLine]], Verdict]
"""Takes the user's words, their new lines and the earlier ones."""


def lesson() -> tuple[Line, ...]:
    return exchanges.worked_examples(
        resources.prompt("projects.keeper"), resources.table("prompts/projects")["reconcilings"]
    )


def apply(
    message: MessageRow, said: str, new: Sequence[PageLine], earlier: Sequence[PageLine], judges: Sequence[Judge]
) -> list[PageLine]:
    """Marks the earlier lines that the message ends, and returns the figures that it agrees to."""
    priced = [each for each in new if each.role != "part"]  # A part payment leaves the price standing.
    replaced = [old for old in earlier if any(_takes_the_place_of(each, old) for each in priced)]
    open_to_it = [
        old for old in earlier if old not in replaced and _may_end(old, new if old.kind == "open" else priced, said)
    ]
    outdated, accepted = list[PageLine](), list[PageLine]()
    for judge in judges:
        if new and (undecided := [old for old in open_to_it if old not in (*outdated, *accepted)]):
            ended, taken_up = judge(said, new, undecided)
            outdated, accepted = outdated + ended, accepted + taken_up
    offers, undone = [each for each in new if each.role == "offer"], any(each.kind == "ruled_out" for each in new)
    for old in (old for old in (*replaced, *outdated) if old.role == "agreed"):
        for each in (each for each in offers if (len(offers) == 1 and not undone) or _takes_the_place_of(each, old)):
            each.role = "agreed"  # A new price for what is agreed already.
    taken = [old for old in accepted if old.role == "offer"]
    for old in (*replaced, *outdated, *taken):
        old.ended_by = message.id
    repriced = words.content_terms(" ".join(old.text for old in (*replaced, *outdated) if old.role == "agreed"))
    of_another = repriced - words.content_terms(" ".join(old.text for old in taken))
    prices = (each for each in new if each.role in ("agreed", "paid"))
    has_its_own_price = any(of_another.isdisjoint(words.content_terms(each.text)) for each in prices)
    return [] if has_its_own_price else [_agreed(old, message) for old in taken]


def judge(meanings: Meanings, ask: Ask, said: str, new: Sequence[PageLine], earlier: Sequence[PageLine]) -> Verdict:
    """For what `pairing.py` can't see, since the lines have little in common. A small model isn't asked."""
    told = [said, *(each.text for each in new)]
    meanings.embed([*told, *(old.text for old in earlier)])
    nearest = sorted(earlier, key=lambda old: -max(meanings.nearness(old.text, each) for each in told))[:_MOST_SHOWN]
    lettered = dict(zip(ascii_uppercase, (old for old in earlier if old in nearest), strict=False))
    asked = resources.prompt(
        "projects.reconcile",
        entries="\n".join(f"{letter}. {old.written}" for letter, old in lettered.items()),
        words=one_line(tokens.shorten(said, _WORDS_TOKENS)),
        notes="; ".join(each.written for each in new),
    )
    letters = structured.array(structured.one_of(list(lettered)), len(lettered))
    reply = ask(asked, structured.record(outdated=letters, accepted=letters))
    outdated, accepted = ([lettered[each] for each in dict.fromkeys(reply[key])] for key in ("outdated", "accepted"))
    named = words.content_terms(" ".join([said, *(each.text for each in new)]))
    return (
        [old for old in outdated if old.kind == "open" or _is_outdated(old, said, new, ask)],
        [old for old in accepted if named & words.content_terms(old.text)],
    )


def _is_outdated(old: PageLine, said: str, new: Sequence[PageLine], ask: Ask) -> bool:
    """From a list, Granite 8B also picks lines that still hold. So each is put to it alone before it goes."""
    asked = resources.prompt(
        "projects.confirm",
        words=one_line(tokens.shorten(said, _WORDS_TOKENS)),
        notes="; ".join(each.written for each in new),
        old=old.written,
    )
    return structured.choose(ask, asked, ["Unaffected", "Outdated"]) == "Outdated"


def _takes_the_place_of(new: PageLine, old: PageLine) -> bool:
    """A project has one budget in a unit, a thing has one price, and a line isn't there twice. Payments add up."""
    if new.role == old.role == "limit":
        return not (new.unit and old.unit) or new.unit == old.unit
    is_same = new.kind == old.kind and words.terms(new.text) == words.terms(old.text)
    return is_same and "limit" not in (new.role, old.role) and (old.role not in _SPENT or old.amount == new.amount)


def _may_end(old: PageLine, new: Sequence[PageLine], said: str) -> bool:
    """By their kinds. What has happened stays so, and a payment changes only by a line on the same thing."""
    kinds = {each.kind for each in new}
    needs = {
        "goal": {"goal"},
        "ruled_out": {"decided"},
        "happened": set[str](),
        "decided": {"decided", "ruled_out", "goal"},
    }
    if old.role in ("limit", *_SPENT):
        changing = [each.text for each in new if each.kind in ("figure", "decided", "ruled_out")]
        is_named = not words.content_terms(" ".join(changing)).isdisjoint(words.content_terms(old.text))
        return old.role != "limit" and (is_named or ("figure" in kinds and old.amount in provenance.amounts(said)))
    return not kinds.isdisjoint(needs.get(old.kind, kinds - ({"open"} if old.kind == "figure" else set())))


def _agreed(offer: PageLine, message: MessageRow) -> PageLine:
    quoted_in = offer.message.id if offer.message else None
    return PageLine(
        "figure", offer.text, offer.amount, offer.unit, "agreed", message, message.epoch, option_id=quoted_in
    )

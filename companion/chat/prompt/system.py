"""The system message: the head of the prompt, which stays the same for a whole session."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from itertools import takewhile
from typing import Any

from companion import ids, resources
from companion.agenda import follow_ups, queries
from companion.chat import personas
from companion.chat import queries as chat_queries
from companion.chat.prompt import portrait, since
from companion.llm.budget import Budget
from companion.llm.requests import Line
from companion.memory import artifacts, catalogue, core
from companion.memory.claims import pins
from companion.memory.claims.pins import Pin
from companion.projects.page import Written
from companion.store import sessions, spaces, withheld
from companion.store.database import Transaction
from companion.store.tables import SessionRow, SpaceRow
from companion.text import tokens
from companion.text.quoting import one_line

# With less memory than this, all of it is soon read again, and it reads best as one portrait.
_WORTH_KEEPING_TOKENS = 500

Entry = tuple[tuple[str, ...], str]
"""The IDs that a line tells of, and the line."""


@dataclass(frozen=True)
class System:
    wording: str
    memory: str
    shown: list[str]
    in_full: list[str]
    """Sessions whose whole artifact is here."""
    window: int
    """The budget's window when this was built. Under a smaller one it has to be built again."""
    verbatim: list[str] = field(default_factory=list)
    """Messages that are here whole, as a pin or a core memory."""
    portrait: dict[str, str] = field(default_factory=dict)
    """By message, the words that the portrait holds."""
    offers: str = ""
    """For a model that is guided: what it may ask for from outside."""
    up_to: int = 0
    """The mark that it was built with. See `since.py`."""

    @property
    def line(self) -> Line:
        """The persona comes last: a small model that ends on a list answers by adding to the list."""
        return Line("system", "\n\n".join(filter(None, [self.offers, self.memory, self.wording])))

    def stored(self) -> dict[str, Any]:
        return dict(vars(self))


def wording(parts: Mapping[str, str], name: str, window: int, *, has_tools: bool, is_curious: bool) -> str:
    added = {"acts": has_tools, "curiosity": is_curious, "honesty": True}
    sentences = (resources.prompt(f"chat.{key}") for key, applies in added.items() if applies)
    return " ".join(filter(None, [personas.wording(parts, name, window), *sentences]))


def build(
    tx: Transaction, space: SpaceRow, said: str, budget: Budget, session: SessionRow | None, now: datetime
) -> System:
    """What changes least comes first. No core memory is left out for room: a full share refuses new ones."""
    hidden, pinned = withheld.refs(tx), pins.latest(tx, space.id)
    moments = [(row, message) for row, message in core.listed(tx, space.id, "confirmed") if message.ref not in hidden]
    own_id, follows_id = (session.id or 0, session.follows_id) if session else (0, None)
    up_to = since.mark(tx, space.id)
    later = since.build(tx, space.id, up_to, own_id, budget, now.date()) if up_to else None
    if later is None:
        up_to, later = chat_queries.latest_session(tx, space.id, own_id), since.Since()
    life = portrait.build(tx, space.id, budget.portrait, now.date(), without_session=own_id, up_to=up_to)
    told = {line.session for line in life.messages}
    past = catalogue.across(tx, spaces.readable(tx, space.id), budget.catalogue, told, up_to)
    ongoing = catalogue.projects(tx, space.id, budget.catalogue) if up_to else Written("", ())
    open_threads = (
        ((row.ref, follow_ups.value(tx, row).source), resources.prompt("chat.follow_up", text=one_line(row.text)))
        for row in queries.pressing(tx, space.id, now)
        if not row.is_reminder
    )
    entries: list[Entry] = [
        *(((row.ref, message.ref), core.line(row, message)) for row, message in moments),
        *reversed(_within(map(_pin_entry, pinned), budget.pins)),
        (past.ids, past.text),
        (later.sessions, later.text),
        (ongoing.shown, ongoing.text),
        *_continued(tx, follows_id, past.text + later.text, budget),
        *_within(open_threads, budget.follow_ups),
    ]
    shown = list(dict.fromkeys(ref for refs, _ in entries for ref in refs))
    verbatim: list[str] = [message.ref for row, message in moments if row.text == message.text]
    verbatim += [pin.source for pin in pinned if pin.is_whole and pin.id in shown]
    blocks = {"portrait": life.text, "memory": "\n".join(line for _, line in entries if line)}
    memory = "\n\n".join(resources.prompt(f"chat.{name}", lines=text) for name, text in blocks.items() if text)
    quoted: dict[str, str] = {line.id: line.text for line in (*life.messages, *later.quoted)}
    shown = list(dict.fromkeys([*shown, *sorted(told), *quoted]))
    in_full, is_worth_keeping = [*past.in_full, *later.in_full], life.tokens + past.tokens >= _WORTH_KEEPING_TOKENS
    return System(said, memory, shown, in_full, budget.window, verbatim, quoted, up_to=up_to if is_worth_keeping else 0)


def reuse(stored: dict[str, Any] | None, budget: Budget) -> System | None:
    return System(**stored) if stored and stored["window"] <= budget.window else None


def pinned_since(tx: Transaction, space_id: int, head: System, hot: Collection[str], room: int) -> list[Entry]:
    """What was pinned after `head` was fixed and isn't in the hot window. The last message carries it meanwhile."""
    newer = takewhile(lambda pin: pin.id not in head.shown, pins.latest(tx, space_id))
    return _within((_pin_entry(pin) for pin in newer if pin.source not in hot), room)


def _pin_entry(pin: Pin) -> Entry:
    return (pin.id, pin.source), resources.prompt("chat.pin", text=one_line(pin.text))


def _continued(tx: Transaction, follows_id: int | None, listed: str, budget: Budget) -> list[Entry]:
    artifact = sessions.artifact(tx, follows_id) if follows_id else None
    if not (artifact and artifact.model) or (prose := artifacts.prose(artifact)) in listed:
        return []
    ref = ids.session_id(artifact.session_id)
    line = tokens.shorten(resources.prompt("chat.continues", id=ref, notes=prose), budget.page // 2)
    return [] if sessions.holds_back(tx, artifact.session_id) else [((ref,), line)]


def _within(entries: Iterable[Entry], room: int) -> list[Entry]:
    """Those that fit, in order. The others are recalled like any other memory."""
    kept = []
    for entry in entries:
        if (size := tokens.estimate(entry[1]) + 1) <= room:
            kept.append(entry)
            room -= size
    return kept

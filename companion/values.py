"""The frozen values that the core hands to the window, the command line and other programs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Literal

from companion.ids import DigestId, MessageId, SessionId


@dataclass(frozen=True)
class Space:
    name: str
    schema: str


@dataclass(frozen=True)
class Message:
    id: MessageId
    role: str
    text: str
    at: datetime
    state: str
    """`complete`, `streaming`, `stopped` (by the user), `interrupted` (by a fault) or `cut` (at the length limit)."""
    source_id: str | None = None
    speaker: str | None = None
    thinking: str = ""
    activity: tuple[str, ...] = ()
    """What the model looked up on the way to this reply."""
    sources: tuple[str, ...] = ()
    """The IDs of what was recalled for it."""
    versions: tuple[MessageId, ...] = ()
    """This message and its edits or regenerations, oldest first. Empty if it has none."""

    @property
    def session(self) -> SessionId:
        return SessionId(self.id.partition(".")[0])


@dataclass(frozen=True)
class Quote:
    text: str
    message: MessageId
    context: str


@dataclass(frozen=True)
class ArtifactField:
    name: str
    label: str
    value: str | tuple[str, ...] | tuple[Quote, ...]


@dataclass(frozen=True)
class Artifact:
    title: str
    schema: str
    version: int
    model: str | None
    """None for the minimal artifact of a session with nothing in it but greetings."""
    by_participant: bool
    edited: bool
    summary: str
    quotes: tuple[Quote, ...]
    fields: tuple[ArtifactField, ...]
    """Every field of the schema in order, the summary and quotes among them."""


@dataclass(frozen=True)
class SessionSummary:
    id: SessionId
    title: str
    started: datetime
    state: str
    """`open`, `closed` (waiting for its artifact) or `distilled`."""
    messages: int


@dataclass(frozen=True)
class Session:
    id: SessionId
    title: str
    started: datetime
    state: str
    artifact: Artifact | None
    messages: tuple[Message, ...]


@dataclass(frozen=True)
class Digest:
    id: DigestId
    title: str
    text: str
    children: tuple[str, ...]
    labels: Mapping[str, str]
    """A line about each child, by its ID."""


@dataclass(frozen=True)
class Catalogue:
    text: str
    tokens: int
    ids: tuple[str, ...]
    in_full: tuple[str, ...]
    """The sessions whose whole artifact is in `text`."""


@dataclass(frozen=True)
class Delta:
    """A step of a turn in progress. `accepted` carries the ID of the user's message, now safely stored."""

    kind: Literal["accepted", "text", "thinking", "activity"]
    text: str


@dataclass(frozen=True)
class Turn:
    message: Message
    reply: Message | None
    """None if the turn was stopped before the first word."""


@dataclass(frozen=True)
class Closed:
    session: SessionId | None
    distilled: bool
    problem: str | None = None


@dataclass(frozen=True)
class Job:
    kind: str
    subject: str
    state: str
    attempts: int
    error: str | None


@dataclass(frozen=True)
class WorkDone:
    done: int
    problems: tuple[str, ...]


@dataclass(frozen=True)
class Progress:
    """`total` is 0 while it is unknown."""

    label: str
    done: int = 0
    total: int = 0


@dataclass(frozen=True)
class Check:
    name: str
    ok: bool
    detail: str


@dataclass(frozen=True)
class ServerStatus:
    state: Literal["running", "installed", "absent", "unreachable"]
    """`unreachable` is for an address that the user chose, which Companion can't start."""
    url: str


@dataclass(frozen=True)
class ModelOffer:
    name: str
    kind: Literal["installed", "recommended", "starter"]
    size_gb: float


@dataclass(frozen=True)
class Source:
    id: str
    source_id: str | None


@dataclass(frozen=True)
class Recall:
    ranked: tuple[Source, ...]
    text: str
    tokens: int
    messages: tuple[Source, ...]
    """Those that `text` holds whole, or by the whole sentences that bear on the input."""


@dataclass(frozen=True)
class Found:
    id: str
    text: str
    day: date


@dataclass(frozen=True)
class Candidate:
    id: str
    score: float
    verdict: str
    included: bool


@dataclass(frozen=True)
class Trace:
    """Once a trace has expired, only `message` and `sources` are filled in."""

    message: MessageId
    sources: tuple[str, ...]
    kind: str | None = None
    used_vectors: bool = False
    case: str = ""
    system: str = ""
    in_prompt: tuple[str, ...] = ()
    last_message: str = ""
    candidates: tuple[Candidate, ...] = ()
    tokens: Mapping[str, int] = field(default_factory=dict)
    milliseconds: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Loss:
    stage: str
    message: MessageId | None
    explanation: str


@dataclass(frozen=True)
class Skips:
    reason: str
    count: int
    first_line: int


@dataclass(frozen=True)
class Imported:
    sessions: int
    messages: int
    already_present: int
    skips: tuple[Skips, ...]
    problem: str | None

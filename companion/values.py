"""The frozen values that the core hands to the window, the command line and other programs."""

import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from typing import Literal, get_args

from companion.ids import DigestId, MessageId, SessionId

DEFAULT_SPACE = "personal"
PASSPHRASE_VARIABLE = "COMPANION_PASSPHRASE"
SEARCH_KEY, SEARCH_KEY_VARIABLE = "search key", "COMPANION_SEARCH_KEY"
WEB_SEARCH, READ_PAGE = "web_search", "read_page"
MOST_TOOLS = 150
SHORTEST_PASSPHRASE = 8
OUT_OF_REACH = "I can't reach the backups in {}. They stay as they are until that disk is connected again."
UNOPENED = "I can't open {}: it is damaged, or has another passphrase. It stays, unless you delete it."
ARCHIVE_LABEL = "Companion archive"
NO_WAY_BACK = "Without the passphrase, no one can ever open your memory or its backups. Keep it somewhere safe."
NOT_ENCRYPTED = "An archive is not encrypted: anyone who has the file can read all of it."
PERSONA_PARTS = {
    "identity": "Who it is",
    "manner": "Its manner and voice",
    "interests": "Its interests",
    "approach": "How it works through a problem",
    "habits": "When this, do that",
}
TOOL_NAMES = {
    "open_transcript": "Open past conversations",
    "search_memory": "Search its memory",
    "note_fact": "Note facts as they come up",
    "mark_moment": "Mark moments to keep",
    "dispute_note": "Disagree with the observer",
}
UPGRADE_OFFER = (
    "Your model often makes up what it was never told. Granite, the starter, does that far less. "
    "It is up to {:.1f} GB to download, and your memory stays as it is."
)
NO_EMBEDDER = "No embedding model is set, so I recall by keywords alone."
NO_TRACE = "has no trace: it was imported, cut short by a crash, touched by a forget, or is over 30 days old."

Role = Literal["user", "assistant"]
MessageState = Literal["complete", "streaming", "stopped", "interrupted", "cut"]
SessionState = Literal["open", "closed", "distilled"]
ClaimStatus = Literal["current", "superseded", "disputed", "retracted", "suggested"]
MomentState = Literal["marked", "nominated", "confirmed", "declined", "retired"]
FollowUpState = Literal["open", "raised", "answered", "dismissed", "stale"]
AnnotationFamily = Literal["move", "note", "audit"]


@dataclass(frozen=True)
class Space:
    name: str
    schema: str
    """`custom` for a file of the user's."""
    persona: str = "companion"
    model: str = ""
    """Empty for the one in the settings."""
    reads: tuple[str, ...] = ()


@dataclass(frozen=True)
class Persona:
    name: str
    parts: Mapping[str, str]
    """By the keys of `PERSONA_PARTS`. In them, `$name` stands for the `name` setting."""
    tools: tuple[str, ...]
    shipped: bool
    edited: bool


@dataclass(frozen=True)
class Receipt:
    id: str
    kind: Literal["remembered", "reminder", "marked", "updated", "reminder changed"]
    text: str
    due: str | None
    """A reminder's next time, in ISO 8601. None once it is finished or cancelled."""
    repeats: str | None = None

    @property
    def label(self) -> str:
        if self.due:
            when = f"{datetime.fromisoformat(self.due):%a %d %b, %H:%M}{', repeats' if self.repeats else ''}"
            return f"Reminder {'set for' if self.kind == 'reminder' else 'now'} {when}"
        labels = {"remembered": "Remembered", "reminder": "Reminder noted", "marked": "Marked", "updated": "Updated"}
        return labels.get(self.kind, "Reminder closed")


@dataclass(frozen=True)
class Pasted:
    """A file that is on no disk, such as a picture from the clipboard. The ending of its name tells its kind."""

    name: str
    content: bytes = field(repr=False)


@dataclass(frozen=True)
class Attachment:
    id: str
    """Empty if the copy has been removed, or was never stored."""
    name: str
    thumbnail: str = field(default="", repr=False)
    """A picture's, as a JPEG in Base64."""
    address: str = ""
    """Where a page came from."""
    found: bool = False
    """The model found this page. The user didn't send it."""


@dataclass(frozen=True)
class Message:
    id: MessageId
    role: Role
    text: str
    at: datetime
    state: MessageState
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
    receipts: tuple[Receipt, ...] = ()
    quiet: bool = False
    """Kept, but brought up only when the user asks."""
    aliases: tuple[tuple[str, str], ...] = ()
    """Sessions that its text names by an ID from before a merge, each with its ID now."""
    chips: tuple[tuple[str, str], ...] = ()
    """One source from each session, note or page that it used: its ID, and what that is called."""
    attachments: tuple[Attachment, ...] = ()
    """A line of `text` names each."""
    model: str | None = None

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
    state: SessionState
    """`open`, `closed` (waiting for its artifact) or `distilled`."""
    messages: int


@dataclass(frozen=True)
class Conversation:
    """A session, with those that went on with it."""

    id: SessionId
    """That of its first session."""
    title: str
    last_day: date
    pinned: bool


@dataclass(frozen=True)
class Dispute:
    by: str
    """`user` or `companion`."""
    text: str


@dataclass(frozen=True)
class Annotation:
    id: str
    kind: str
    text: str
    messages: tuple[MessageId, ...]
    family: AnnotationFamily
    """`move`, `note`, or `audit` for a remark on the artifact."""
    model: str | None
    disputes: tuple[Dispute, ...]


@dataclass(frozen=True)
class Session:
    id: SessionId
    title: str
    started: datetime
    state: SessionState
    artifact: Artifact | None
    messages: tuple[Message, ...]
    annotations: tuple[Annotation, ...] = ()
    space: str = DEFAULT_SPACE


@dataclass(frozen=True)
class Thread:
    messages: tuple[Message, ...]
    open_session: SessionId | None
    continuing: SessionId | None
    """The session that the next one will carry on from."""
    draft: str
    conversation: SessionId | None = None
    """The one that `messages` end in."""
    is_current: bool = True
    """Whether the next message goes on from them as things stand."""


@dataclass(frozen=True)
class Digest:
    id: DigestId
    title: str
    text: str
    children: tuple[str, ...]
    labels: Mapping[str, str]
    """A line about each child, by its ID."""
    written: bool = False
    """False while `text` is only a count and a few titles."""
    edited: bool = False


@dataclass(frozen=True)
class Catalogue:
    text: str
    tokens: int
    ids: tuple[str, ...]
    in_full: tuple[str, ...]
    """The sessions whose whole artifact is in `text`."""


@dataclass(frozen=True)
class PortraitLine:
    """What the portrait holds of one message."""

    id: MessageId
    source_id: str | None
    day: date
    text: str
    speaker: str | None = None

    @property
    def session(self) -> SessionId:
        return SessionId(self.id.partition(".")[0])


@dataclass(frozen=True)
class Portrait:
    text: str
    tokens: int
    messages: tuple[PortraitLine, ...]


@dataclass(frozen=True)
class Delta:
    """A step of a turn in progress. `accepted` carries the ID of the user's message, now safely stored.

    `waiting` says why the first word will take a while.
    """

    kind: Literal["accepted", "text", "thinking", "activity", "waiting"]
    text: str
    progress: float | None = None
    """How far the wait has got, from 0 to 1, if that is known."""


@dataclass(frozen=True)
class Heard:
    """News from the microphone: it is on, the user has begun to speak, or here is what they said, if anything."""

    kind: Literal["listening", "interruption", "words"]
    text: str = ""


@dataclass(frozen=True)
class Turn:
    message: Message
    reply: Message | None
    """None if the turn was stopped before the first word."""
    awaits_confirmation: bool = False
    """The reply asks whether to forget something. A yes as the next message does it."""


Verdict = Literal["once", "always", "refuse"]


@dataclass(frozen=True)
class Approval:
    """A request that waits for the user's word."""

    kind: Literal["link", "search", "page", "tool"]
    question: str
    to: str
    sent: str
    """All that the request says: an address, a query, or a tool's arguments as JSON."""
    always: str = ""
    """What allowing it from now on is called. Empty if that isn't on offer."""
    caution: str = ""


@dataclass(frozen=True)
class ToolServer:
    name: str
    target: str
    """Its command line or its address."""
    tools: tuple[str, ...]
    spaces: tuple[str, ...]
    """Those in which it is used."""


@dataclass(frozen=True)
class ServersAdded:
    servers: tuple[ToolServer, ...]
    problems: tuple[str, ...]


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
    label: str = ""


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


Report = Callable[[Progress], None]


@dataclass(frozen=True)
class Extra:
    """A heavy part that is downloaded when first needed."""

    name: str
    title: str
    megabytes: int
    ready: bool
    sources: str
    """Where the rest of it would come from, in words."""
    obstacle: str
    """Why it can't be downloaded here, if it can't."""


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
class FoundServer:
    name: str
    url: str


@dataclass(frozen=True)
class ModelCard:
    name: str
    size_gb: float
    """Zero if the server doesn't say."""
    is_installed: bool
    fit: Literal["fits", "slow", "too large", "unknown"]
    """On this computer. It is unknown for a server elsewhere."""
    is_recommended: bool
    capabilities: frozenset[str]
    """Of an installed model."""
    used_for: tuple[str, ...]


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
    """Those that `text` holds whole, or by the whole sentences that bear on the input, and those that it
    leaves out only because the portrait has them."""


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
    portrait: Mapping[str, str] = field(default_factory=dict)
    """By message, the words that the portrait held."""
    used: tuple[str, ...] = ()
    """Those of `sources` that the reply's words draw on. It outlasts the trace, as they do."""
    excerpts: Mapping[str, str] = field(default_factory=dict)
    """By source, the words that the case held."""


@dataclass(frozen=True)
class Explanation:
    """A trace, with what it takes to show it to a person."""

    trace: Trace
    texts: Mapping[str, str]
    """By ID, the start of what each candidate says, or of what was taken from it."""
    irrelevant: tuple[str, ...]
    prompt: tuple[tuple[str, str], ...]
    """Each message's role and text, as first sent. The results of tools came after it."""
    sizes: tuple[tuple[str, int], ...]
    """The tokens in the prompts of the space's latest replies up to this one, each by its ID."""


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
    """Or the number of the first chat, in a format that has no lines."""
    where: str
    """The first one's place, in words."""


@dataclass(frozen=True)
class Imported:
    sessions: int
    messages: int
    already_present: int
    skips: tuple[Skips, ...]
    problem: str | None
    format: str
    attachments: int = 0
    """Documents that came with the messages, now among the notes."""
    projects: int = 0
    suggestions: int = 0
    """What the other product remembered about the user. Each waits to be accepted."""


@dataclass(frozen=True)
class Preview:
    """The counts, days and titles are of what is new."""

    format: str
    sessions: int
    messages: int
    already_present: int
    skips: tuple[Skips, ...]
    first_day: date | None
    last_day: date | None
    titles: tuple[str, ...]
    projects: int = 0
    """In the export, whether or not they are new."""


@dataclass(frozen=True)
class Exported:
    path: str
    sessions: int
    messages: int
    size: int


@dataclass(frozen=True)
class Note:
    id: str
    name: str
    path: str
    day: date
    followed: bool
    """False for a copy, which an attachment or an archive brought."""
    away: bool = False
    """Its file is out of reach for now, so it is as it was last read."""


@dataclass(frozen=True)
class NotePart:
    """A page or a section of a document, or a picture."""

    note: str
    name: str
    number: int
    count: int
    label: str
    text: str
    marked: tuple[tuple[int, int], ...] = ()
    """Where in `text` the words that were asked about start and end."""
    picture: bytes = field(default=b"", repr=False)
    """A JPEG: the picture, or a PDF's page if that was asked for."""
    markdown: str = field(default="", repr=False)
    """`text` with its tables laid out. Empty for plain text and code."""
    marked_at: float = 0
    """How far down a drawn page its first marked sentence is, from 0 to 1."""
    address: str = ""
    """Where a page came from."""


@dataclass(frozen=True)
class NotesAdded:
    notes: tuple[Note, ...]
    problems: tuple[str, ...]


@dataclass(frozen=True)
class Backup:
    path: str
    made: datetime
    size: int


@dataclass(frozen=True)
class Restored:
    backup: str
    kept: str | None
    """Where the database as it was has gone."""


@dataclass(frozen=True)
class Protection:
    encrypted: bool
    remembered: bool
    """The keyring has the passphrase."""
    keyring: str | None


@dataclass(frozen=True)
class Evidence:
    message: MessageId
    text: str
    day: date


Topic = Literal["identity", "people", "health", "work", "tastes", "plans", "other"]
TOPICS: tuple[Topic, ...] = get_args(Topic)


@dataclass(frozen=True)
class Claim:
    id: str
    subject: str
    predicate: str
    object: str
    kind: str
    """`stated` (by the user), `inferred`, or `assistant` (said on the other side of an imported chat)."""
    status: ClaimStatus
    """`current`, `superseded`, `disputed`, `retracted`, or `suggested` (doubtful, and kept out of prompts)."""
    evidence: tuple[Evidence, ...]
    text: str
    """The claim in words."""
    subject_id: str
    object_id: str | None
    positive: bool
    modality: str
    """`fact`, `plan` or `wish`."""
    confidence: float
    day: date | None
    """When it happened or is planned for, if that was said."""
    held_from: date
    held_to: date | None
    pinned: bool
    quiet: bool
    edited: bool
    topic: Topic = "other"
    replaced_by: str | None = None
    """The standing claim that superseded this one, or that says the same in more detail."""


@dataclass(frozen=True)
class Link:
    relation: str
    id: str
    name: str
    outward: bool
    """True from the user to their sister, and false from the sister back."""


@dataclass(frozen=True)
class Subject:
    id: str
    name: str
    role: str
    aliases: tuple[str, ...]
    claims: int
    links: tuple[Link, ...]


@dataclass(frozen=True)
class CoreMemory:
    id: str
    text: str
    state: MomentState
    """`marked` (cooling), `nominated`, `confirmed`, `declined` or `retired`."""
    message: MessageId
    said: datetime
    marked_by: str
    """`user` or `companion`, as is `declined_by`."""
    declined_by: str | None
    reason: str
    cools_at: datetime


@dataclass(frozen=True)
class Share:
    """How much of a part of the prompt is taken, in tokens."""

    used: int
    size: int


@dataclass(frozen=True)
class FollowUp:
    id: str
    text: str
    state: FollowUpState
    """`open`, `raised`, and then `answered`, `dismissed` or `stale`."""
    source: str
    """The ID of the message that asked for it, or of the session whose artifact has it. Empty if added by hand."""
    due: datetime | None
    """The next time."""
    space: str = DEFAULT_SPACE
    repeats: str | None = None
    """An RFC 5545 rule."""
    repeats_in_words: str = ""
    zone: str | None = None
    is_reminder: bool = False
    """Only a reminder rings. The others are threads that the companion means to ask about."""


@dataclass(frozen=True)
class MentionedPlan:
    text: str
    """The user's own sentence."""
    day: date
    source: str


@dataclass(frozen=True)
class Waiting:
    """How many things wait for the user's word."""

    nominations: int
    conflicts: int
    suggestions: int


@dataclass(frozen=True)
class Backlog:
    """Closed sessions that have no artifact and no job to write one."""

    sessions: int
    seconds: int
    measured: bool
    """False while the estimate rests on a typical laptop's speed, and not on this machine's."""

    @property
    def in_words(self) -> str:
        minutes = max(1, round(self.seconds / 60))
        size, unit = (minutes, "minute") if minutes < 90 else (round(minutes / 60), "hour")
        return f"about {size} {unit}{'' if size == 1 else 's'}" + ("" if self.measured else " on a typical laptop")


@dataclass(frozen=True)
class Going:
    """Something that a forget removes or changes."""

    id: str
    kind: Literal[
        "message",
        "attachment",
        "reply",
        "words",
        "echo",
        "claim",
        "core memory",
        "follow-up",
        "project entry",
        "artifact",
        "digest",
        "annotation",
    ]
    """`words` and `echo` are sentences cut out of a message, an artifact or a digest that otherwise stays.
    A `reply` was written from a file that goes, and loses all of its words."""
    text: str


@dataclass(frozen=True)
class Forgetting:
    id: str
    going: tuple[Going, ...]
    staying: tuple[Found, ...]
    """The user's other messages, files and reminders that touch on it. They stay, unless given as `also`."""
    copies: tuple[str, ...]
    """Backups and snapshots that hold it, which are rewritten, and damaged or unfinished files, which are deleted."""
    out_of_reach: tuple[str, ...] = ()
    """Backup folders that can't be changed now. Their backups are rewritten once they can be."""
    unopened: tuple[str, ...] = ()
    """Backups that are damaged or have another passphrase. They are left alone."""
    apart: tuple[str, ...] = ()
    """The IDs among `staying` that `also` can't cut: messages in other spaces, and the user's files."""


EntryKind = Literal["goal", "decided", "ruled_out", "open", "figure", "happened"]
FigureRole = Literal["limit", "offer", "agreed", "paid", "part"]
ProjectState = Literal["live", "finished"]
ENTRY_HEADINGS: dict[EntryKind, str] = {
    "goal": "Goal",
    "decided": "Decided",
    "ruled_out": "Ruled out",
    "open": "Open",
    "figure": "Figures",
    "happened": "What happened",
}


@dataclass(frozen=True)
class ProjectEntry:
    id: str
    kind: EntryKind
    text: str
    """For a figure, its label."""
    status: Literal["current", "replaced", "done"]
    messages: tuple[str, ...]
    """Those that it rests on, the user's first. None for a line that was added by hand."""
    day: date
    amount: Decimal | None = None
    unit: str = ""
    role: FigureRole | None = None
    edited: bool = False


@dataclass(frozen=True)
class Total:
    """Of what is agreed or paid, in one unit."""

    unit: str
    amount: Decimal
    lines: tuple[str, ...]
    """The IDs of the entries that add up to it."""
    limit: Decimal | None = None

    @property
    def left(self) -> Decimal | None:
        return None if self.limit is None else self.limit - self.amount


@dataclass(frozen=True)
class Project:
    id: str
    name: str
    state: ProjectState
    sessions: tuple[str, ...]
    """Oldest first."""
    last_day: date
    entries: tuple[ProjectEntry, ...]
    """In order of time."""
    totals: tuple[Total, ...]
    instructions: str = ""
    documents: tuple[tuple[str, str], ...] = ()
    """Each one's ID and name."""

    @property
    def current(self) -> list[ProjectEntry]:
        return [each for each in self.entries if each.status == "current"]

    @property
    def next_step(self) -> ProjectEntry | None:
        return next((each for each in reversed(self.current) if each.kind == "open"), None)


def is_currency_sign(unit: str) -> bool:
    return len(unit) == 1 and unicodedata.category(unit) == "Sc"


def with_unit(digits: str, unit: str) -> str:
    return f"{unit}{digits}" if is_currency_sign(unit) else f"{digits} {unit}".rstrip()

"""The prompt: system message, hot window, and a last message that carries the case.

What changes every turn comes last, which keeps the server's cached prefix alive.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import cached_property, partial

from companion import resources
from companion.actions import choice_of_driver, native
from companion.actions.looking_back import SearchMemory
from companion.case.explain import trace
from companion.case.stages.access import Situation
from companion.case.stages.guidance import Guidance
from companion.chat import personas
from companion.chat.prompt import attached_files, hot_window, openers, outline, system
from companion.chat.prompt.attached_files import AttachedFiles
from companion.chat.prompt.openers import Opener
from companion.chat.prompt.outline import Outline
from companion.chat.prompt.system import System
from companion.connections import offers
from companion.connections.offers import Offer
from companion.documents import attaching
from companion.documents import queries as documents
from companion.documents.files import File
from companion.errors import MessageTooLong, ModelError
from companion.learning.nearest import is_easily_misled
from companion.llm.budget import Budget
from companion.llm.requests import Json, Line, tool_tokens
from companion.memory import annotations
from companion.projects import changes as project_changes
from companion.projects import queries as projects
from companion.runtime import Runtime
from companion.store import attachments, messages, sessions
from companion.store.database import Transaction
from companion.store.memory_tables import AnnotationRow
from companion.store.tables import MessageRow, SessionRow, SpaceRow
from companion.text import answering, tokens
from companion.text.dates import WEEKDAYS, ago, spoken
from companion.text.quoting import inert, one_line
from companion.text.sentences import asks
from companion.text.words import Language, has_cue, language, languages

# The date line, the case's heading, the reminders and the template's marks around the last message.
_LAST_MESSAGE_OVERHEAD = 160
_SHORT_MESSAGE, _LANGUAGE_SAMPLE = 200, 1000
# After a shorter pause, "thanks" belongs to the conversation before it.
_A_NEW_VISIT = timedelta(hours=3)
_WHISPER_TOKENS = 100


@dataclass(frozen=True)
class Frame:
    """What stays the same from turn to turn."""

    model: str
    budget: Budget
    system: System
    tools: tuple[Json, ...]
    offers: tuple[Offer, ...] = ()
    """What the model may ask for from outside, whether or not that is among `tools`."""
    is_small: bool = False

    @property
    def fixed(self) -> int:
        return self.system.line.tokens + tool_tokens(self.tools)

    @property
    def room(self) -> int:
        """For the hot window, the case and the user's words together."""
        return self.budget.room(self.fixed) - _LAST_MESSAGE_OVERHEAD

    def check_room(self, message_tokens: int) -> None:
        if message_tokens > (limit := self.room - self.budget.case_floor):
            raise MessageTooLong(
                f"This message is too long for the model's window: about {message_tokens:,} tokens, where "
                f"{max(limit, 0):,} fit. Send it in parts, or raise context_tokens. Your text is kept."
            )


@dataclass(frozen=True)
class Surroundings:
    """All of a message's prompt but the case."""

    frame: Frame
    hot: tuple[MessageRow, ...]
    situation: Situation
    dateline: str
    pinned: tuple[system.Entry, ...] = ()
    """Pins that are newer than the system message."""
    opener: Opener | None = None
    outline: Outline = field(default_factory=Outline)
    whisper: AnnotationRow | None = None
    private: bool = False
    time_of_day: str = ""
    """For a model that works out a reminder's time. It comes last, since it changes while a message is typed."""
    carried_out: str = ""
    """What code has done about the message, which the model would otherwise say that it can't."""
    files: AttachedFiles = field(default_factory=AttachedFiles)

    @property
    def hot_lines(self) -> list[Line]:
        rows = [row for row in self.hot if row.text]
        return [
            attached_files.before(line, self.files.earlier.get(row.ref, ()))
            for row, line in zip(rows, hot_window.lines(rows), strict=True)
        ]

    @property
    def shown(self) -> list[str]:
        pinned = (ref for refs, _ in self.pinned for ref in refs)
        whispered = annotations.cited(self.whisper) if self.whisper else ()
        recent = [*(row.ref for row in self.hot), *self.files.refs]
        return [*self.frame.system.shown, *recent, *pinned, *self.outline.shown, *whispered]


@dataclass(frozen=True)
class Prompt:
    around: Surroundings
    case: str
    words: str
    guidance: Guidance = ""

    @property
    def frame(self) -> Frame:
        return self.around.frame

    def with_hot(self, rows: Sequence[MessageRow]) -> "Prompt":
        return replace(self, around=replace(self.around, hot=tuple(rows)))

    @property
    def before_the_words(self) -> str:
        """What doesn't depend on the words comes first, so that it can be read in before there are any."""
        around = self.around
        known = "\n".join(filter(None, [*(line for _, line in around.pinned), self.case]))
        parts = [
            around.outline.text,
            resources.prompt("chat.whisper", note=one_line(around.whisper.text)) if around.whisper else "",
            around.dateline,
            resources.prompt("chat.case", case=known) if known else "",
            self._on_using_memory,
            self.reminder if self.guidance == "recall" else "",
        ]
        return "".join(f"{part}\n\n" for part in parts if part)

    @property
    def lines(self) -> tuple[Line, ...]:
        around = self.around
        parts = [
            inert(self.words),
            self.reminder if self.guidance != "recall" else "",
            self._beside_the_words("language") if len(self.words) <= _SHORT_MESSAGE else "",
            around.carried_out,
            around.time_of_day,
            around.opener.text if around.opener else "",
        ]
        last = Line("user", self.before_the_words + "\n\n".join(filter(None, parts)))
        return (self.frame.system.line, *around.hot_lines, attached_files.before(last, around.files.own))

    @property
    def needs_a_look_up(self) -> bool:
        """For a small model, `never_told.py` takes the place of the reminder."""
        return self.guidance == "recall" and self.frame.is_small and not self.around.carried_out

    @property
    def reminder(self) -> str:
        is_needless = self.needs_a_look_up or (self.guidance == "project" and not self.frame.is_small)
        is_needless = is_needless or (self.guidance == "general" and bool(self.around.carried_out))
        return self._beside_the_words(self.guidance) if self.guidance and not is_needless else ""

    @property
    def _on_using_memory(self) -> str:
        """A small model would repeat these. A larger one looks no further than the case, and copies its wording."""
        if self.frame.is_small:
            return ""
        can_search = any(each["function"]["name"] == SearchMemory.name for each in self.frame.tools)
        is_english = self._language is None or self._language.code == "en"
        applies = {"look_further": can_search and self.guidance == "recall", "as_you": bool(self.case) and is_english}
        return " ".join(resources.prompt(f"chat.{name}") for name, holds in applies.items() if holds)

    @cached_property
    def _language(self) -> Language | None:
        earlier = [*self.frame.system.portrait.values(), *(row.text for row in self.around.hot if row.role == "user")]
        return answering.language(self.words, language(" ".join(earlier)[-_LANGUAGE_SAMPLE:]))

    def _beside_the_words(self, name: str) -> str:
        """In the user's language. Amid English, a small model answers a short message in English too."""
        if self._language is None or self._language.code == "en":
            return "" if name == "language" else resources.prompt(f"chat.{name}")
        has_a_table = self._language.code in languages()
        table = resources.table(f"languages/{self._language.code}") if has_a_table else {}
        translated = table.get("prompts", {}).get(name, "")
        return str(translated).strip() or resources.prompt(f"chat.{name}", language=self._language.name)

    @property
    def tokens_by_part(self) -> dict[str, int]:
        system_line, *recent, last = self.lines
        case, portrait = tokens.estimate(self.case), sum(map(tokens.estimate, self.frame.system.portrait.values()))
        return {
            "tools": tool_tokens(self.frame.tools),
            "system": system_line.tokens - portrait,
            "portrait": portrait,
            "hot window": sum(line.tokens for line in recent),
            "outline": (earlier := tokens.estimate(self.around.outline.text)),
            "case": case,
            "message": last.tokens - case - earlier,
        }


def frame_for(rt: Runtime, space: SpaceRow, session: SessionRow) -> Frame:
    with rt.db.read() as tx:
        persona = personas.of_space(tx, space.id)
    bare = with_offers(rt, space, bare_frame(rt, space, persona.parts, native.names_for(persona.tools)))
    head = system.reuse(session.system, bare.budget)
    if head is None or (head.wording, head.offers) != (bare.system.wording, bare.system.offers):
        return with_memory(rt, space, bare, session)
    return replace(bare, system=head)


def bare_frame(rt: Runtime, space: SpaceRow, parts: Mapping[str, str], allowed_tools: Collection[str]) -> Frame:
    """A persona and its tools, with nothing of the past."""
    model = space.model or rt.chosen_model()
    budget = rt.sizing.budget(model)
    offered = native.tools(allowed_tools) if choice_of_driver.is_native(rt, model) else ()
    is_curious = bool(offered) and not set(native.LOOKING_BACK).isdisjoint(allowed_tools)
    wording = system.wording(
        parts, rt.settings.current().name, budget.window, has_tools=bool(offered), is_curious=is_curious
    )
    head = System(wording, "", [], [], budget.window)
    return Frame(model, budget, head, offered, is_small=_is_small(rt, model))


def _is_small(rt: Runtime, model: str) -> bool:
    try:
        return is_easily_misled(rt.server.model(model))
    except ModelError:  # The turn meets the same fault, and reports it.
        return False


def with_offers(rt: Runtime, space: SpaceRow, bare: Frame) -> Frame:
    if not (offered := offers.in_space(rt, space.name)):
        return bare
    if bare.tools:
        return replace(bare, tools=bare.tools + offers.as_tools(offered, bare.budget), offers=offered)
    return replace(bare, system=replace(bare.system, offers=offers.listed(offered, bare.budget)), offers=offered)


def with_memory(rt: Runtime, space: SpaceRow, bare: Frame, session: SessionRow | None) -> Frame:
    with rt.db.read() as tx:
        head = system.build(tx, space, bare.system.wording, bare.budget, session, rt.clock())
    return replace(bare, system=replace(head, offers=bare.system.offers))


def surroundings(
    rt: Runtime, space: SpaceRow, session: SessionRow, message: MessageRow, frame: Frame | None = None
) -> Surroundings:
    """Nothing is written, so `session` and `message` may be ones that aren't stored yet."""
    if frame is None or frame.system.stored() != session.system:
        frame = frame_for(rt, space, session)
    settings, now = rt.settings.current(), rt.clock()
    frame.check_room(message.tokens)
    with rt.db.read() as tx:
        sitting = hot_window.sitting(tx, session)
        rows = hot_window.window(tx, sitting, message.number, frame.budget.hot(frame.fixed))
        # A file from before a break isn't worth reading again unasked.
        of_sitting = [row for row in rows if any(row.session_id == each.id for each in sitting)]
        files = fit_files(rt, frame, message, of_sitting, partial(_stored_files, tx))
        case_budget, spare = divide_room(frame, message, files)
        rows = hot_window.within(rows, spare - frame.budget.outline)
        lent = case_budget // 2 if has_cue(message.text[:300], "sums_up") else 0
        earlier = outline.build(tx, sitting, rows, frame.budget.outline + lent)
        in_prompt = frozenset([*(row.ref for row in rows), *frame.system.in_full, *files.refs])
        pinned = system.pinned_since(tx, space.id, frame.system, in_prompt | {message.ref}, case_budget // 4)
        whisper = annotations.to_whisper(tx, space.id, now) if settings.spectator and spare > _WHISPER_TOKENS else None
        taken = sum(tokens.estimate(line) + 1 for _, line in pinned) + (lent if earlier.text else 0)
        situation = Situation(
            space.id,
            case_budget - taken - (_WHISPER_TOKENS if whisper else 0),
            asking=message.ref,
            is_users_own=True,
            earlier=tuple(row.text for row in rows if row.role == "user"),
            in_prompt=in_prompt,
            standing_in_prompt=frozenset(frame.system.verbatim),
            portrait=frame.system.portrait,
            continues=hot_window.continued(tx, sitting[0]),
            project=_project_of(tx, space, sitting),
            is_on_its_page=all(row.read_for_projects for row in rows if row.role == "user" and not asks(row.text)),
            is_for_a_small_model=frame.is_small,
            working=trace.working_after(tx, rows),
        )
        may_open = settings.openers and (not rows or now - rows[-1].moment > _A_NEW_VISIT)
        opener = openers.choose(tx, space.id, message, now) if may_open else None
        dateline = _dateline(tx, sitting[0], now)
    time_of_day = resources.prompt("chat.time_of_day", time=f"{now:%H:%M}") if frame.tools else ""
    return Surroundings(
        frame,
        tuple(rows),
        situation,
        dateline,
        tuple(pinned),
        opener,
        earlier,
        whisper,
        time_of_day=time_of_day,
        files=files,
    )


def fit_files(
    rt: Runtime,
    frame: Frame,
    message: MessageRow,
    earlier: Sequence[MessageRow],
    files_of: Callable[[MessageRow], Sequence[File]],
) -> AttachedFiles:
    room = frame.room - message.tokens - frame.budget.case_floor - frame.budget.outline
    return attached_files.fit(message, earlier, files_of, room, partial(attaching.can_see, rt, frame.model))


def divide_room(frame: Frame, message: MessageRow, files: AttachedFiles) -> tuple[int, int]:
    """The case's tokens, and those that are left for the hot window.

    A long message or a file takes its room from the hot window first, and then from the case down to its floor.
    """
    room = frame.room - message.tokens - files.tokens
    needed = files.reach + frame.budget.outline if files.shown else 0
    case = min(frame.budget.case, room - needed)
    return case, room - case


def _stored_files(tx: Transaction, message: MessageRow) -> list[File]:
    sent = (each for each in message.attachments if not attachments.was_found(each))
    rows = ((each["name"], attachments.row_of(tx, each["uuid"])) for each in sent)
    return [documents.load(tx, number) if number else File(name) for name, number in rows]


def _project_of(tx: Transaction, space: SpaceRow, sitting: Sequence[SessionRow]) -> int | None:
    """The one that the user chose to go on with, or whose session they did."""
    if taken_up := project_changes.taken_up(tx, space.id):
        return taken_up.id
    own = projects.of_sessions(tx, [sitting[-1].id or 0, hot_window.continued(tx, sitting[0]) or 0])
    return own[0][1] if own else None


def today(now: datetime) -> str:
    return f"{WEEKDAYS[now.weekday()]} {spoken(now)}"


def _dateline(tx: Transaction, session: SessionRow, now: datetime) -> str:
    previous = sessions.last_lived(tx, session.space_id, before=session.id)
    last = messages.last(tx, previous.id) if previous else None
    if previous is None or last is None:
        return resources.prompt("chat.today", today=today(now))
    since = ago((now.date() - last.moment.date()).days)
    return resources.prompt("chat.today_after", today=today(now), since=since, id=previous.ref)

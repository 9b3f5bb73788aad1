"""A project's page in words: for a prompt, for the catalogue, and as Markdown. It is made anew each time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from companion import ids, resources
from companion.projects import figures, queries
from companion.store import messages, withheld
from companion.store.database import Transaction
from companion.store.tables import MessageRow
from companion.text import pasted, tokens
from companion.text.dates import ago, spoken
from companion.text.quoting import one_line
from companion.text.sentences import asks
from companion.text.transcript import harmless_line
from companion.text.words import is_small_talk
from companion.values import ENTRY_HEADINGS, Project, ProjectEntry, Total

_WORDS_TOKENS, _LINE_TOKENS, _NEXT_STEP_TOKENS = 60, 70, 25
_LATEST_SESSIONS = 3
# Where not all fits, these go first, the oldest of each first.
_LEAST_NEEDED = ("happened", "ruled_out", "figure", "decided", "open", "goal")


@dataclass(frozen=True)
class Written:
    text: str
    shown: tuple[str, ...]
    quoted: tuple[tuple[str, str], ...] = ()
    """The user's messages whose words it gives, each with those words."""


def for_prompt(tx: Transaction, project: Project, today: date | None, room: int) -> Written:
    """What the user said comes first, by date, and then where things stand. A clumsy entry then can't mislead."""
    kept = list(project.current)
    spare = sorted(kept, key=lambda each: _LEAST_NEEDED.index(each.kind))
    while spare and tokens.estimate(_standing(project, kept)) > room - _LINE_TOKENS:
        kept.remove(spare.pop(0))
    standing = tokens.shorten(_standing(project, kept), max(room - _LINE_TOKENS, room // 2))
    about = {"name": one_line(project.name), "id": project.id, "day": spoken(project.last_day)}
    since = f", {ago((today - project.last_day).days)}" if today else ""
    heading = resources.prompt("projects.heading", ago=since, **about)
    left = room - tokens.estimate(f"{heading}\n{standing}") - _NEXT_STEP_TOKENS
    said: dict[str, tuple[MessageRow, str]] = {}
    picks = {
        each.messages[0]: f" {resources.prompt('projects.meaning', text=one_line(each.text))}"
        for each in project.entries
        if each.kind == "decided" and len(each.messages) > 1
    }
    for message in _worth_quoting(tx, project, kept):
        words = one_line(tokens.shorten(pasted.typed(message.text), _WORDS_TOKENS))
        if words and (left := left - tokens.estimate(f"{words} {picks.get(message.ref, '')}") - 12) >= 0:
            said[message.ref] = message, words
    in_order = sorted(said, key=lambda ref: (said[ref][0].epoch, said[ref][0].id))
    day_of = {ref: date.fromisoformat(said[ref][0].local_date) for ref in in_order}
    days = [
        resources.prompt(
            "projects.day",
            day=spoken(day),
            words=" ".join(f'"{said[ref][1]}"{picks.get(ref, "")}' for ref in in_order if day_of[ref] == day),
        )
        for day in dict.fromkeys(day_of.values())
    ]
    text = "\n".join([heading, *([resources.prompt("projects.said"), *days] if days else []), standing])
    cited = (ref for each in project.current for ref in each.messages)
    return Written(
        text, tuple(dict.fromkeys([project.id, *in_order, *cited])), tuple((ref, said[ref][1]) for ref in in_order)
    )


def _worth_quoting(tx: Transaction, project: Project, kept: Sequence[ProjectEntry]) -> Iterator[MessageRow]:
    """The most needed first. A reading can pass over what matters, so the messages with no line come too, but last."""
    entries = reversed([*(each for each in project.entries if each.status != "current"), *kept])
    for ref in dict.fromkeys(each.messages[0] for each in entries if each.messages and not each.edited):
        yield messages.by_id(tx, ref)
    left_out = withheld.refs(tx) | {ref for each in project.entries for ref in each.messages}
    for session in reversed(project.sessions[-_LATEST_SESSIONS:]):
        for row in reversed(messages.kept(tx, ids.number("S", session) or 0)):
            tells = row.role == "user" and not (row.ref in left_out or asks(row.text) or is_small_talk(row.text))
            if tells and row.read_for_projects:
                yield row


def catalogue(tx: Transaction, space_id: int, room: int) -> Written:
    """A line for each live project, the latest first, for as many as fit."""
    live = [row for row in queries.latest_first(tx, [space_id]) if row.state == "live"]
    lines, shown, room = list[str](), list[str](), room - tokens.estimate(resources.prompt("projects.more", count=1000))
    for done, row in enumerate(live):
        if not (project := queries.for_a_model(tx, row)):
            continue
        line = summary_line(project)
        if (room := room - tokens.estimate(line) - 1) < 0:
            lines += [resources.prompt("projects.more", count=len(live) - done)] if lines else []
            break
        lines.append(line)
        shown += [project.id, *(project.next_step.messages if project.next_step else ())]
    return Written("\n".join(lines), tuple(shown))


def summary_line(project: Project) -> str:
    line = resources.prompt("projects.line", name=one_line(project.name), id=project.id, day=spoken(project.last_day))
    step = project.next_step and one_line(tokens.shorten(project.next_step.text, _NEXT_STEP_TOKENS))
    return f"{line} {resources.prompt('projects.next_step', text=step)}" if step else line


def markdown(project: Project, plain: Callable[[str], str] = harmless_line, cite: Callable[[str], str] = str) -> str:
    """`plain` makes a line of anyone's words harmless, and `cite` writes a message's ID."""
    parts = [f"# {plain(project.name)}"]
    for kind, heading in ENTRY_HEADINGS.items():
        lines = [
            f"- {_box(each)}{plain(entry_in_words(each))} ({', '.join([spoken(each.day), *map(cite, each.messages)])})"
            for each in project.entries
            if each.kind == kind and each.status != "replaced"
        ]
        lines += [f"- **{plain(total_in_words(each, project))}**" for each in project.totals if kind == "figure"]
        parts += [f"## {heading}", "\n".join(lines)] if lines else []
    if project.instructions:
        parts += ["## Instructions", plain(" ".join(project.instructions.split()))]
    return "\n\n".join(parts) + "\n"


def entry_in_words(entry: ProjectEntry) -> str:
    if entry.amount is None:
        return entry.text
    return f"{entry.text}: {figures.in_words(entry.amount, entry.unit)} ({resources.prompt(f'projects.{entry.role}')})"


def total_in_words(total: Total, project: Project) -> str:
    amounts = (
        figures.in_words(each.amount, "")
        for each in project.entries
        if each.id in total.lines and each.amount is not None
    )
    lines = f" ({' + '.join(amounts)})" if len(total.lines) > 1 else ""
    text = resources.prompt("projects.total", amount=figures.in_words(total.amount, total.unit), lines=lines)
    if total.limit is None or total.left is None:
        return text
    about = {
        "limit": figures.in_words(total.limit, total.unit),
        "amount": figures.in_words(abs(total.left), total.unit),
    }
    return f"{text} {resources.prompt('projects.left' if total.left >= 0 else 'projects.over', **about)}"


def _standing(project: Project, entries: Sequence[ProjectEntry]) -> str:
    lines = [resources.prompt("projects.standing")]
    for kind in ("goal", "happened", "ruled_out", "decided", "figure", "open"):
        own = [one_line(entry_in_words(each)).rstrip(".。") for each in entries if each.kind == kind]
        if kind == "open":  # An old one may have been settled without a word.
            own.reverse()
        lines += [f"- {resources.prompt(f'projects.{kind}')}: {'; '.join(own)}."] if own else []
        lines += [f"- {total_in_words(each, project)}" for each in project.totals if kind == "figure"]
    if project.documents:
        lines.append(
            resources.prompt(
                "projects.documents", names=one_line(", ".join(f"{name} [{ref}]" for ref, name in project.documents))
            )
        )
    if project.instructions:
        lines.append(resources.prompt("projects.instructions", text=one_line(project.instructions)))
    return "\n".join(lines)


def _box(entry: ProjectEntry) -> str:
    return "[x] " if entry.status == "done" else "[ ] " if entry.kind == "open" else ""

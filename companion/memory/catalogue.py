"""The catalogue: a map of the whole past in a fixed number of tokens.

Every session of the space is in it, or under a period that is. It is listed oldest first, so that a new
session changes only the end of the prompt's cached prefix.
"""

from collections.abc import Sequence
from datetime import date

from sqlmodel import col, select

from companion import resources
from companion.memory import artifacts, digests, periods
from companion.memory.periods import Period
from companion.store import sessions
from companion.store.database import Transaction
from companion.store.tables import SessionRow
from companion.text import tokens
from companion.text.dates import spoken
from companion.text.quoting import one_line
from companion.values import Catalogue

# Shares of the budget. Older periods get whatever these leave.
_FULL_SHARE, _RECENT_SHARE = 0.42, 0.68
_MOST_FULL, _MOST_RECENT = 3, 40
_LINE_TOKENS = 60
_PERIOD_TOKENS = 70

Entry = tuple[str, str]


def build(tx: Transaction, space_id: int, budget: int) -> Catalogue:
    latest = _latest_sessions(tx, space_id)
    recent, in_full = _recent_entries(tx, latest[:_MOST_RECENT], budget)
    older: list[Entry] = []
    if len(recent) < len(latest):
        newest_folded = date.fromisoformat(latest[len(recent)].local_date)
        older = _period_entries(tx, space_id, newest_folded, budget - _size(recent))
    entries = [*older, *reversed(recent)]
    text = "\n".join(line for _, line in entries)
    return Catalogue(text, tokens.estimate(text), tuple(ref for ref, _ in entries), tuple(in_full))


def _latest_sessions(tx: Transaction, space_id: int) -> list[SessionRow]:
    newest_first = (col(column).desc() for column in (SessionRow.local_date, SessionRow.epoch, SessionRow.id))
    query = select(SessionRow).filter_by(space_id=space_id).order_by(*newest_first)
    return list(tx.exec(query.limit(_MOST_RECENT + 1)))


def _recent_entries(tx: Transaction, latest: Sequence[SessionRow], budget: int) -> tuple[list[Entry], list[str]]:
    entries: list[Entry] = []
    in_full: list[str] = []
    full = 0
    for session in latest:
        artifact = sessions.artifact(tx, session.id)
        line = resources.prompt(
            "chat.session",
            id=session.ref,
            day=spoken(session.moment),
            title=one_line(sessions.title(session, artifact)),
        )
        room = int(budget * _FULL_SHARE) - _size(entries)
        if artifact and artifact.model:
            whole = f"{line} {artifacts.prose(artifact)}"
            if full < _MOST_FULL and (tokens.estimate(whole) <= room or (not full and room > _LINE_TOKENS)):
                line, full = tokens.shorten(whole, room), full + 1
                in_full += [session.ref] * (line == whole)
            else:
                line = tokens.shorten(f"{line} {one_line(artifact.body['summary'])}", _LINE_TOKENS)
        if _size([*entries, (session.ref, line)]) > budget * _RECENT_SHARE:
            break
        entries.append((session.ref, line))
    return entries, in_full


def _period_entries(tx: Transaction, space_id: int, newest: date, room: int) -> list[Entry]:
    days = digests.days(tx, space_id, Period(date.min, newest, "years"))
    cover = next(cover for cover in _covers(days) if _size([_bare(p) for p in cover]) <= room or len(cover) == 1)
    entries: list[Entry] = []
    for index, period in enumerate(cover):
        spare = room - _size([*entries, *map(_bare, cover[index:])])
        share = min(_PERIOD_TOKENS, spare // (len(cover) - index))
        about = tokens.shorten(one_line(digests.describe(tx, space_id, period)), share) if share > 5 else ""
        entries.append((period.id, f"{_bare(period)[1]} {about}".rstrip()))
    return entries


def _covers(days: Sequence[date]) -> list[list[Period]]:
    """Ways to cover the days with periods, finest first. The last is a single period."""
    this_month, this_year = periods.month_of(days[-1]).first, periods.year_of(days[-1]).first
    weeks = sorted({periods.week_of(day) for day in days if day >= this_month})
    months = sorted({periods.month_of(day) for day in days if day >= this_year})
    years = [periods.years(year, year) for year in sorted({day.year for day in days})]
    spans = [[periods.years(days[0].year, years[n].last.year), *years[n + 1 :]] for n in range(len(years))]
    return [years[:-1] + months[:-1] + weeks, years[:-1] + months, *spans]


def _bare(period: Period) -> Entry:
    return period.id, f"- [{period.id}]"


def _size(entries: Sequence[Entry]) -> int:
    return sum(tokens.estimate(line) + 1 for _, line in entries)

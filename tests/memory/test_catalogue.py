from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion import Companion
from companion.errors import NotFound
from companion.memory import periods
from companion.store.tables import SessionRow, dated
from companion.values import Digest


def seed(app, days, title="Planning the allotment with the neighbours"):
    with app._rt.db.write() as tx:
        for day in days:
            moment = datetime(day.year, day.month, day.day, 12, tzinfo=UTC)
            tx.add(SessionRow(space_id=1, opening=title, state="closed", last_epoch=0, **dated(moment)))


def openings(app, refs, count=1):
    """How many IDs must be opened to reach each session, its own included."""
    found = {}
    for ref in reversed(refs):
        found |= openings(app, app.sessions.show(ref).children, count + 1) if ref[0] == "D" else {ref: count}
    return found


@given(
    days=st.lists(
        st.dates(date(1971, 1, 1), date(2100, 1, 1)) | st.dates(date(2026, 1, 1), date(2026, 4, 1)), max_size=90
    ),
    window=st.sampled_from([2048, 8192]),
    title=st.sampled_from(["Hi", "很长的标题" * 12]),
)
def test_every_session_is_reachable_within_the_budget(tmp_path_factory, days, window, title):
    with Companion(tmp_path_factory.mktemp("home")) as app:
        app.settings.update(context_tokens=window)
        seed(app, days, title)
        catalogue = app.memory.catalogue()
        assert catalogue.tokens <= 1500 * window / 8192
        assert all(ref in catalogue.text for ref in catalogue.ids)
        assert set(openings(app, catalogue.ids)) == {session.id for session in app.sessions.list()}


def test_ten_thousand_sessions_over_ten_years_are_four_openings_away(app):
    seed(app, [date(2016, 3, 1) + timedelta(days=number * 3652 // 10_000) for number in range(10_000)])
    catalogue = app.memory.catalogue()
    reached = openings(app, catalogue.ids)
    assert (len(reached), max(reached.values())) == (10_000, 4)
    assert catalogue.tokens <= 1500


def test_the_latest_artifact_is_in_the_next_sessions_prompt(app, server, lived):
    lived("I started at Birchline today.")
    catalogue = app.memory.catalogue()
    app.chat.say("Hello again.")
    assert catalogue.ids == ("S1",)
    assert "Birchline" in catalogue.text
    assert catalogue.text in server.chats[-1]["messages"][0]["content"]


def test_a_digest_opens_in_any_letter_case_and_an_empty_one_does_not(app, lived):
    lived("I keep bees.")
    week = app.sessions.show("d2026-03-w2")
    assert isinstance(week, Digest)
    assert (week.title, week.children) == ("2 to 8 March 2026", ("S1",))
    for ref in ("D2025", "D2026-13", "D0000", "D2026-02-W6", "S" + "9" * 30):
        with pytest.raises(NotFound):
            app.sessions.show(ref)


@given(st.dates())
def test_a_days_periods_hold_it_and_come_back_from_their_ids(day):
    for period in (periods.week_of(day), periods.month_of(day), periods.year_of(day)):
        assert period.first <= day <= period.last
        assert periods.parse(period.id) == period

"""The list of sessions, fetched in pages."""

from datetime import date

from companion.values import SessionSummary
from ui import when
from ui.bridge import Bridge
from ui.finding import ROOT, Index, Row, Rows

_PAGE = 100


class SessionList(Rows):
    def __init__(self, bridge: Bridge, space: str) -> None:
        super().__init__()
        self._bridge, self._space = bridge, space
        self.day: date | None = None
        self._more = self._shows_search = False

    def show_found(self, rows: list[Row]) -> None:
        self._more, self._shows_search = False, True
        self.replace(rows)

    def refresh(self) -> None:
        self._shows_search = False
        self._fetch(0, max(len(self.rows), _PAGE))

    def canFetchMore(self, parent: Index) -> bool:
        return self._more

    def fetchMore(self, parent: Index) -> None:
        self._fetch(len(self.rows), _PAGE)

    def _fetch(self, offset: int, limit: int) -> None:
        def arrived(page: list[SessionSummary]) -> None:
            if not self._shows_search and day == self.day:
                rows = [Row(each.id, each.title, f"{each.id} · {when.day_and_time(each.started)}") for each in page]
                self._add(rows) if offset else self.replace(rows)
                self._more = len(page) == limit

        self._more, day = False, self.day
        self._bridge.run(
            self,
            lambda app: app.sessions.list(space=self._space, newest_first=True, offset=offset, limit=limit, day=day),
            arrived,
        )

    def _add(self, page: list[Row]) -> None:
        known = {each.id for each in self.rows}
        if new := [each for each in page if each.id not in known]:
            self.beginInsertRows(ROOT, len(self.rows), len(self.rows) + len(new) - 1)
            self.rows += new
            self.endInsertRows()

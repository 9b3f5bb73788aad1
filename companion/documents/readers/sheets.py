"""Spreadsheets, as CSV under a line for each sheet. Hidden sheets, rows and columns are left out."""

import csv
import io
from collections.abc import Iterator

import anydoc

from companion.cancel import Cancel
from companion.documents import unread
from companion.documents.readers import office, open_document, workbook
from companion.documents.readers.package import Package, refusing
from companion.documents.readers.workbook import Row, Sheet
from companion.text.parts import SHEET

_LARGEST_XML = 200_000_000
# Empty rows and columns keep the others in their places, up to this many together.
_MOST_EMPTY_ROWS, _MOST_EMPTY_COLUMNS = 1000, 26


def read(name: str, content: bytes, largest: int, cancel: Cancel) -> str:
    """It stops once the text is longer than `largest`."""
    text = io.StringIO()
    with refusing(name, "a spreadsheet"):
        for title, rows, besides in _sheets(name, content, cancel):
            for line, times in _lines(" ".join(title.split()), rows, besides):
                text.write(line * min(times, largest // len(line) + 1))
                if text.tell() > largest:
                    return text.getvalue()
    return text.getvalue()


def _sheets(name: str, content: bytes, cancel: Cancel) -> Iterator[Sheet]:
    passed_over = [unread.mark("Object", "any comments, charts or pictures. Save it as .xlsx to have them read")]
    if content.startswith(b"PK"):
        package = Package(name, content, _LARGEST_XML)
        if "xl/workbook.bin" not in package.names:
            is_open = "content.xml" in package.names
            yield from open_document.sheets(package) if is_open else workbook.sheets(package, cancel)
            return
        if not any(each.startswith(("xl/comments", "xl/drawings/")) for each in package.names):
            passed_over = []
    title = "Sheet"  # anydoc doesn't name a workbook's only one.
    for block in anydoc.to_document(content, "xlsx").blocks:
        if block.kind == "heading":
            title = "".join(piece.text or "" for piece in block.content or ())
        elif table := block.table:
            rows = (
                {at: " ".join(cell.split()) for at, cell in enumerate(row) if cell} for row in office.cells_of(table)
            )
            yield title, [(range(number, number + 1), row) for number, row in enumerate(rows) if row], []
    yield title, [], passed_over


def _lines(title: str, rows: list[Row], besides: list[str]) -> Iterator[tuple[str, int]]:
    """Each with how often it stands. What follows a long gap is a sheet of its own, which says where it begins."""
    used = sorted({column for _, cells in rows for column in cells})
    places, place, before = {}, -1, min(used, default=0) - 1
    for column in used:
        place += column - before if column - before <= _MOST_EMPTY_COLUMNS + 1 else 1
        places[column], before = place, column
    written = 0
    for numbers, cells in rows:
        if numbers.start - written > _MOST_EMPTY_ROWS:
            yield f"{SHEET}{title}, counting from row {numbers.start + 1}\n", 1
        else:
            yield f"{SHEET}{title}\n", not written
            yield "\n", numbers.start - written
        row = [""] * (places[max(cells)] + 1)
        for column, text in cells.items():
            row[places[column]] = text
        yield _line(row), len(numbers)
        written = numbers.stop
    yield f"{SHEET}{title}, beside its cells\n", bool(besides)
    for each in besides:
        yield _line([each]), 1


def _line(row: list[str]) -> str:
    csv.writer(line := io.StringIO(), lineterminator="\n").writerow(row)
    return line.getvalue()

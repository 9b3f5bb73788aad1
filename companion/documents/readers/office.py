"""Word documents as Markdown, and spreadsheets as CSV under a line for each sheet."""

import csv
import io
import zipfile
from contextlib import suppress

from companion.cancel import Cancel
from companion.errors import InvalidInput
from companion.text.parts import SHEET

# Of the XML inside. A Word document of a thousand pages has about 15 MB, and takes thirty times that to read.
_LARGEST_WORD_XML, _LARGEST_SHEET_XML = 30_000_000, 200_000_000
# The stream in which Office keeps a file that has a password.
_LOCKED = "EncryptedPackage".encode("utf-16-le")


def read_word(name: str, content: bytes) -> str:
    import mammoth

    from companion.documents.readers import web

    _check(name, content, _LARGEST_WORD_XML)
    try:
        html = mammoth.convert_to_html(
            io.BytesIO(content), convert_image=lambda _: [], include_embedded_style_map=False
        )
    except Exception as error:  # It has no error of its own for a part that is missing or malformed.
        raise InvalidInput(f"{name} is damaged, or is not a Word document. Save it again as .docx.") from error
    return web.as_markdown(name, html.value)


def read_sheets(name: str, content: bytes, cancel: Cancel) -> str:
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError

    _check(name, content, _LARGEST_SHEET_XML)
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for sheet in (sheet for sheet in map(workbook.get_sheet_by_name, workbook.sheet_names) if sheet.height):
            text.write(f"{SHEET}{_cell(sheet.name)}\n")
            for row in sheet.iter_rows():
                cancel.check()
                cells = list(map(_cell, row))
                writer.writerow(cells if any(cells) else [])
    except PasswordError as error:
        raise _locked(name) from error
    except CalamineError as error:
        raise InvalidInput(
            f"{name} is damaged, too vast, or not a spreadsheet. Save it again as .xlsx or .csv."
        ) from error
    return text.getvalue()


def _cell(value: object) -> str:
    """On one line, so that a line's number is its row's. A number has the 15 digits that a spreadsheet shows."""
    return f"{value:.15g}" if isinstance(value, float) else " ".join(str(value).split())


def _check(name: str, content: bytes, largest_xml: int) -> None:
    if _LOCKED in content:
        raise _locked(name)
    with suppress(zipfile.BadZipFile, ValueError, NotImplementedError), zipfile.ZipFile(io.BytesIO(content)) as packed:
        if sum(each.file_size for each in packed.infolist() if each.filename.endswith(".xml")) > largest_xml:
            raise InvalidInput(f"{name} unpacks to more than {largest_xml // 10**6} MB of text. Split it first.")


def _locked(name: str) -> InvalidInput:
    return InvalidInput(f"{name} is locked with a password. Save a copy without one.")

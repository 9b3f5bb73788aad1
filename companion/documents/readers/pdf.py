"""The text of a PDF, page by page."""

import threading
from contextlib import closing

import pypdfium2
from pypdfium2 import raw

from companion.cancel import Cancel
from companion.errors import InvalidInput
from companion.text.parts import PAGE_END
from companion.values import Progress, Report

MOST_PAGES = 5000
_REPORT_EVERY = 25
# PDFium may be used by only one thread at a time.
_pdfium = threading.Lock()
# It marks a hyphen that only broke a word across two lines.
_DROPPED = str.maketrans(dict.fromkeys("\r\x02\ufffe\0" + PAGE_END))


def read(name: str, content: bytes, report: Report, cancel: Cancel) -> str:
    try:
        with _pdfium, closing(pypdfium2.PdfDocument(content)) as document:
            pages = _pages(name, document, report, cancel)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InvalidInput(f"{name} is locked with a password. Save a copy without one.") from error
        raise InvalidInput(f"{name} is damaged, or is not a PDF. Download or save it again.") from error
    if not any(map(str.strip, pages)):
        raise InvalidInput(
            f"{name} has no text in it, so it is probably a scan. Run text recognition (OCR) on it, "
            "or give its pages as pictures to a model that can see."
        )
    return "".join(page + PAGE_END for page in pages)


def _pages(name: str, document: pypdfium2.PdfDocument, report: Report, cancel: Cancel) -> list[str]:
    if (count := len(document)) > MOST_PAGES:
        raise InvalidInput(f"{name} has {count:,} pages, and I read up to {MOST_PAGES:,}. Split it first.")
    pages = []
    for number in range(count):
        cancel.check()
        if number % _REPORT_EVERY == 0:
            report(Progress(f"Opening {name}", number, count))
        with closing(document[number]) as page, closing(page.get_textpage()) as text:
            pages.append(text.get_text_range().translate(_DROPPED))
    return pages

"""A web page, as Markdown. Nothing that it links to is loaded."""

import warnings

from bs4 import BeautifulSoup, UnusualUsageWarning
from markdownify import ATX, MarkdownConverter

from companion.errors import InvalidInput

_UNSEEN = ("script", "style", "template", "noscript", "svg", "head > :not(title)")


def as_markdown(name: str, html: str) -> str:
    converter = MarkdownConverter(
        heading_style=ATX,
        bullets="-",
        strip=["img"],
        escape_asterisks=False,
        escape_underscores=False,
        table_infer_header=True,
    )
    with warnings.catch_warnings(action="ignore", category=UnusualUsageWarning):
        page = BeautifulSoup(html, "html.parser")
    for element in page.select(", ".join(_UNSEEN)):
        element.decompose()
    try:
        return converter.convert_soup(page).strip()
    except RecursionError as error:
        raise InvalidInput(f"{name} is nested too deeply to read. Print it to a PDF, and use that.") from error

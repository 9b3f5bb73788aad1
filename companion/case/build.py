"""The case: what the user's message names, opened by code so that it works on models without tools."""

from contextlib import suppress
from dataclasses import dataclass

from companion.errors import NotFound
from companion.memory import pages
from companion.runtime import Runtime


@dataclass(frozen=True)
class Case:
    text: str
    ids: tuple[str, ...]


def build_case(rt: Runtime, space_id: int, text: str, budget: int) -> Case:
    opened = []
    with rt.db.read() as tx:
        named = pages.named_in(tx, space_id, text)[:2]
        for ref in named:
            with suppress(NotFound):
                opened.append(pages.open_page(tx, space_id, ref, budget // len(named)))
    return Case("\n".join(page.text for page in opened), tuple(ref for page in opened for ref in page.shown))

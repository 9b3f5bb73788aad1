"""One pass over the chats in a file, a folder or a ZIP, with progress, and a count of what was skipped."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO, cast

from companion.cancel import Cancel
from companion.errors import InvalidInput
from companion.importing import formats
from companion.importing.entries import Entry, Skipped
from companion.importing.sources import Member
from companion.values import Progress, Report, Skips

_REPORT_EVERY = 200


class ChatFiles:
    def __init__(self, path: Path, members: Sequence[Member]) -> None:
        self._path = path
        self._alone = [each.label for each in members] == [str(path)]
        self._files = [(each, formats.detect(each) or (formats.JSONL if self._alone else None)) for each in members]
        self._skips: dict[str, Skips] = {}
        self.label = ", ".join(dict.fromkeys(known.label for _, known in self._files if known))

    @property
    def skips(self) -> tuple[Skips, ...]:
        return tuple(self._skips.values())

    def entries(self, doing: str, report: Report, cancel: Cancel) -> Iterator[tuple[str, Entry]]:
        """Each with its format's name. It ends in a refusal if there was not one."""
        done, total, count = 0, sum(member.size for member, known in self._files if known), 0
        for number, (member, known) in enumerate(self._files, 1):
            if known is None:
                self._skip(Skipped("a file with no chats in it", number, "file"), member)
                continue
            seen = Counter[int]()
            with member.text() as text:
                for step, entry in enumerate(known.read(text, member.label)):
                    cancel.check()
                    if step % _REPORT_EVERY == 0:
                        report(Progress(doing, done + cast(IO[bytes], text.buffer).tell(), total))
                    if isinstance(entry, Skipped):
                        self._skip(entry, member)
                        continue
                    count += 1
                    yield known.origin, entry if entry.identity else _by_content(entry, seen)
            done += member.size
        if not count:
            raise InvalidInput(f"{self._path} holds no messages ({self._why_none()}). Companion reads {formats.KNOWN}.")

    def _skip(self, skipped: Skipped, member: Member) -> None:
        if earlier := self._skips.get(skipped.reason):
            self._skips[skipped.reason] = replace(earlier, count=earlier.count + skipped.count)
            return
        where = [] if skipped.unit == "file" else [f"{skipped.unit} {skipped.place}"]
        if not self._alone:
            where.append(member.name)
        self._skips[skipped.reason] = Skips(skipped.reason, skipped.count, skipped.place, " of ".join(where))

    def _why_none(self) -> str:
        if explained := next(filter(None, (formats.why_unread(member) for member, _ in self._files[:3])), None):
            return explained
        if self._skips:
            return f"{self.skips[0].where}: {self.skips[0].reason}"
        return "it is empty" if self._alone else "it has no JSON file; unpack any ZIP inside it first"


def _by_content(entry: Entry, seen: Counter[int]) -> Entry:
    """The same words can be said twice in a session, so each repeat is counted."""
    content = json.dumps(
        [entry.session, entry.role, entry.text, entry.source_id or (entry.at and entry.at.timestamp())]
    )
    seen[hash(content)] += 1
    return replace(entry, identity=content, repeat=seen[hash(content)])

"""Reading a document that is too long for the window, a section at a time, and taking notes on each."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from companion import resources
from companion.cancel import Cancel
from companion.documents import showing
from companion.documents.files import File
from companion.documents.showing import Shown
from companion.errors import BadReply
from companion.llm import waiting
from companion.llm.priority import Priority
from companion.llm.replies.stream import Listener
from companion.llm.requests import Line, Request
from companion.runtime import Runtime
from companion.text import parts, tokens
from companion.text.quoting import inert, one_line
from companion.values import Delta

# A small model's notes on a longer section leave its middle out.
_SECTION_TOKENS, _NOTE_TOKENS, _REQUEST_TOKENS = 1600, 200, 100
_SAMPLING = {"temperature": 0.2}


@dataclass(frozen=True)
class _Section:
    first: str
    last: str
    """The labels of the parts in which it starts and ends."""
    text: str

    @property
    def label(self) -> str:
        return self.first if self.first == self.last else f"{self.first} to {self.last}"


@dataclass
class Reading:
    rt: Runtime
    model: str
    file: File
    request: str
    listen: Listener
    cancel: Cancel
    private: bool = False
    _notes: list[_Section] = field(default_factory=list)
    _count: int = 0

    def finish(self, room: int) -> Shown:
        """Notes that don't fit in `room` are read through in their turn, until they do."""
        size = min(_SECTION_TOKENS, self.rt.sizing.budget(self.model).window // 2)
        sections = _joined(list(_parts(self.file, size)), size)
        self._count = len(sections)
        for note in self._notes_on(sections, "Reading"):
            self._notes.append(note)
        notes = self._notes
        while len(notes) > 1 and tokens.estimate(_listed(notes)) > room:
            notes = list(self._notes_on(_joined(notes, size), "Going over my notes on"))
        listed = showing.fenced(tokens.shorten(_listed(notes), room))
        text = resources.prompt("documents.notes", name=one_line(self.file.name), text=listed)
        return Shown(self.file, text, showing.read_all(self.file, self._count))

    def so_far(self) -> list[Delta]:
        """What to keep of a reading that was cut short."""
        if not self._notes:
            return []
        read = f"Read {len(self._notes)} of the {self._count} sections of {self.file.name}. These are my notes so far"
        return [Delta("activity", read), Delta("text", _listed(self._notes))]

    def _notes_on(self, sections: Sequence[_Section], doing: str) -> Iterator[_Section]:
        began = time.monotonic()
        for done, section in enumerate(sections):
            left = (time.monotonic() - began) / done * (len(sections) - done) if done else 0
            status = waiting.with_time_left(f"{doing} {self.file.name}, section {done + 1} of {len(sections)}", left)
            yield _Section(section.first, section.last, self._note_on(section, status, done, len(sections)))

    def _note_on(self, section: _Section, status: str, done: int, count: int) -> str:
        def tell(delta: Delta) -> None:
            self.listen(Delta("waiting", status, (done + (delta.progress or 0)) / count))

        asked = resources.prompt(
            "documents.section",
            name=one_line(self.file.name),
            text=showing.fenced(section.text),
            request=inert(tokens.shorten(self.request, _REQUEST_TOKENS)),
        )
        lines = Line("system", resources.prompt("documents.reader")), Line("user", asked)
        request = Request(self.model, lines, _NOTE_TOKENS, sampling=_SAMPLING, private=self.private)
        waiting.load(self.rt, request, self.listen, self.cancel)
        tell(Delta("waiting", status))
        waiting.read_in(self.rt, request, status, tell, self.cancel)
        if not (note := self.rt.gate.complete(request, Priority.TURN, self.cancel).text.strip()):
            raise BadReply(f"{self.model} wrote nothing on {self.file.name}. Try again, or choose another model.")
        return tokens.shorten(" ".join(note.split()), _NOTE_TOKENS)


def _parts(file: File, size: int) -> Iterator[_Section]:
    for part in (part for part in parts.of(file.name, file.text) if part.text.strip()):
        for text in tokens.split(part.text, size):
            has_header = not part.header or text.lstrip().startswith(part.header)
            yield _Section(part.label, part.label, text if has_header else f"{part.header}\n{text}")


def _joined(sections: Sequence[_Section], size: int) -> list[_Section]:
    joined: list[_Section] = []
    filled = 0
    for section in sections:
        cost = tokens.estimate(section.text)
        if joined and filled + cost <= size:
            joined[-1] = _Section(joined[-1].first, section.last, f"{joined[-1].text}\n{section.text}")
            filled += cost
        else:
            joined.append(section)
            filled = cost
    return joined


def _listed(notes: Sequence[_Section]) -> str:
    return "\n".join(f"{number}. ({note.label or 'all'}) {note.text}" for number, note in enumerate(notes, 1))

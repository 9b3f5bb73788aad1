"""Places in a transcript that might deserve a note."""

from collections.abc import Iterator, Sequence

from companion.spectator.finding import Finding
from companion.store.tables import MessageRow
from companion.text import words
from companion.text.sentences import is_question, sentences

# A chat with fewer messages has no shape to remark on.
FEWEST_MESSAGES = 6
_SUBJECT_WORDS = 3
# A thread is dropped once this many messages have followed without it.
DROPPED_AFTER = 3
_LONGEST_READ = 3000
_SAME_QUESTION, _CIRCLE = 0.5, 3


def candidates(transcript: Sequence[MessageRow]) -> list[Finding]:
    if len(transcript) < FEWEST_MESSAGES:
        return []
    return [*_dropped(transcript), *_circles(transcript), *_by_cue(transcript)]


def _dropped(transcript: Sequence[MessageRow]) -> Iterator[Finding]:
    """One of several things in a message, of which no word comes up again while another is taken up."""
    terms = [set(words.terms(row.text[:_LONGEST_READ])) for row in transcript]
    for at, row in enumerate(transcript[:-DROPPED_AFTER]):
        if row.role != "user" or row.quiet:
            continue
        later, earlier = set().union(*terms[at + 1 :]), set().union(*terms[:at])
        subjects = {each: words.content_terms(each) for each in sentences(row.text[:_LONGEST_READ])}
        taken_up = any(subject & terms[at + 1] for subject in subjects.values())
        for sentence, subject in subjects.items():
            new = subject - earlier
            own = is_question(sentence) or words.has_cue(sentence, "personal") or words.has_cue(sentence, "aside")
            if taken_up and own and len(new) >= _SUBJECT_WORDS and not new & later:
                yield Finding("dropped", sentence, [row])


def _circles(transcript: Sequence[MessageRow]) -> Iterator[Finding]:
    asked = [
        (row, sentence, subject)
        for row in transcript
        if row.role == "user"
        for sentence in sentences(row.text[:_LONGEST_READ])
        if is_question(sentence) and len(subject := words.content_terms(sentence)) > 1
    ]
    for _, sentence, subject in asked:
        again = {
            row.id: row for row, _, other in asked if len(subject & other) >= max(2, _SAME_QUESTION * len(subject))
        }
        if len(again) >= _CIRCLE:
            yield Finding("circles", sentence, list(again.values()))
            return


def _by_cue(transcript: Sequence[MessageRow]) -> Iterator[Finding]:
    for kind in ("rushed", "frustration", "weight"):
        said = (
            Finding(kind, sentence if kind == "weight" else row.text, [row])
            for row in transcript
            if row.role == "user" and not row.quiet
            for sentence in sentences(row.text[:_LONGEST_READ])
            if words.has_cue(sentence, kind)
        )
        yield from list(said)[:1]

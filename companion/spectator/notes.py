"""Places in a transcript that might deserve a note."""

from collections.abc import Iterator, Sequence

from companion.spectator.finding import Finding
from companion.store.tables import MessageRow
from companion.text import words
from companion.text.sentences import is_question, sentences

# A chat with fewer messages has no shape to remark on.
FEWEST_MESSAGES = 6
_SUBJECT_WORDS = 3
# Of a sentence's words, this share comes up again by chance.
_BY_CHANCE = 0.2
# A thread is dropped once this many messages have followed without it.
DROPPED_AFTER = 3
_LONGEST_READ = 3000
_SAME_QUESTION, _CIRCLE = 0.5, 3


def candidates(transcript: Sequence[MessageRow]) -> list[Finding]:
    if len(transcript) < FEWEST_MESSAGES:
        return []
    return [*_dropped(transcript), *_circles(transcript), *_by_cue(transcript)]


def _dropped(transcript: Sequence[MessageRow]) -> Iterator[Finding]:
    """Something said beside a question, which the reply passes over to answer that, and no one comes back to."""
    terms = [set(words.terms(row.text[:_LONGEST_READ])) for row in transcript]
    for at, row in enumerate(transcript[:-DROPPED_AFTER]):
        if row.role != "user" or row.quiet:
            continue
        later, earlier = set().union(*terms[at + 1 :]), set().union(*terms[:at])
        subjects = {each: words.content_terms(each) for each in sentences(row.text[:_LONGEST_READ])}
        # Sympathy takes a thing up without any of its words.
        moved_on = not words.has_cue(transcript[at + 1].text[:_LONGEST_READ], "acknowledges")
        for sentence, subject in subjects.items():
            new = subject - earlier
            own = is_question(sentence) or words.has_cue(sentence, "personal") or words.has_cue(sentence, "aside")
            upstaged = any(is_question(other) for other in subjects if other != sentence)
            if (
                moved_on
                and own
                and upstaged
                and len(new) >= _SUBJECT_WORDS
                and len(new & later) < _BY_CHANCE * len(new)
            ):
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
    for kind in ("rushed", "frustration"):
        for row in transcript:
            if row.role != "user" or row.quiet:
                continue
            if any(words.has_cue(sentence, kind) for sentence in sentences(row.text[:_LONGEST_READ])):
                yield Finding(kind, row.text, [row])
                break

"""What isn't worth taking notes on for a project's page, and which notes aren't worth keeping."""

from dataclasses import replace

from companion import resources
from companion.learning.exchanges import UserLine
from companion.learning.nearest import Meanings
from companion.learning.notes import Note
from companion.learning.reconciling import PageLine
from companion.text import pasted, provenance, words
from companion.text.sentences import asks, clauses, is_question, sentences

_OPENING_WORDS = 3
_A_COPY, _ASKS_ALIKE, _UNRELATED = 0.75, 0.55, 0.2


def only_introduces(line: UserLine) -> bool:
    """As "from the shop:" does, once what was pasted beneath it is left out."""
    is_short = len(line.text.split()) <= _OPENING_WORDS and not provenance.figures(line.text)
    return is_short and line.text.endswith(pasted.COLONS)


def is_dropped_by_a_question(note: Note, line: UserLine, meanings: Meanings) -> bool:
    """Granite 8B has dropped a price on being asked what that was. "Did the sums, no bidet" only opens like one."""
    if note.kind != "ruled_out":
        return False
    only_asks = is_question(line.text) or all(map(asks, clauses(line.text)))
    return only_asks and not without_questions(line, meanings).text


def without_questions(line: UserLine, meanings: Meanings) -> UserLine:
    """Of "so how much is left", a small model notes that the budget is open."""
    said, examples = sentences(line.text), resources.table("requests")["overviews"]["standing"]
    meanings.embed([*said, *examples])

    def tells(sentence: str) -> bool:
        is_a_question = asks(sentence) or max(meanings.likeness(sentence, each) for each in examples) >= _ASKS_ALIKE
        return bool(line.picked or provenance.figures(sentence)) or not is_a_question

    return replace(line, text=" ".join(filter(tells, said)))


def is_made_up(note: Note, line: UserLine, meanings: Meanings) -> bool:
    """Told of something else, a model leaves open "Next steps"."""
    if note.kind != "open":
        return False
    meanings.embed([note.text, line.text])
    return meanings.is_like_the_index and meanings.nearness(note.text, line.text) < _UNRELATED


def repeats(note: Note, old: PageLine, line: UserLine, meanings: Meanings) -> bool:
    """Whether it was copied from the page, perhaps into another language, and takes nothing new from the message."""
    if note.kind != old.kind or note.amount is not None:
        return False
    added = words.content_terms(note.text) - words.content_terms(old.text)
    is_new = added & words.content_terms(f"{line.text} {line.prompt}")
    has_new_figure = (provenance.figures(note.text) - provenance.figures(old.text)) & provenance.figures(line.text)
    return not (is_new or has_new_figure) and meanings.nearness(note.text, old.text) >= _A_COPY

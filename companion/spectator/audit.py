"""Checking an artifact against its transcript."""

from collections.abc import Iterator, Sequence

from companion import resources
from companion.jobs.questions import Ask
from companion.llm.replies import structured
from companion.spectator.finding import Finding, users_sentences
from companion.store.tables import MessageRow
from companion.text import words
from companion.text.sentences import is_question

# A question and its answer are all there in their artifact, or not worth one.
FEWEST_MESSAGES = 4
_MOST_SHOWN, _MOST_FOUND = 12, 3
# A sentence is left out when less than this share of what it is about is in the artifact.
_COVERED = 0.25


def omissions(transcript: Sequence[MessageRow], notes: str, ask: Ask) -> Iterator[Finding]:
    """What matters among the user's sentences that the notes don't touch. The notes may retell what is held back,
    so the model isn't shown them."""
    noted, said = set(words.terms(notes)), users_sentences(transcript)
    about = {each: words.content_terms(each) for each in said if not is_question(each)}
    left = [each for each, terms in about.items() if len(terms) > 1 and len(terms & noted) < _COVERED * len(terms)]
    shown = {each: said[each] for each in sorted(left, key=lambda each: -len(about[each]))[:_MOST_SHOWN]}
    for _ in range(min(_MOST_FOUND, len(shown))):
        question = resources.prompt("spectator.audit", sentences="\n".join(f'"{each}"' for each in shown))
        shape = structured.record(kind=structured.one_of(["nothing", "major"]), quote=structured.one_of(["", *shown]))
        reply = ask(question, shape)
        if reply["kind"] == "nothing" or not reply["quote"]:
            return
        yield Finding("omitted", reply["quote"], shown.pop(reply["quote"]))

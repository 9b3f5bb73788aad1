"""Short questions of their own, for what a model gets wrong while it takes notes.

A small one can't count through a list, so it names the place and copies the list, and code counts. It takes its
reasons from the assistant's lines, so it sees only their question. And it tells what a number is only from that
number's own sentence, with two or three answers to choose from.
"""

from dataclasses import replace

from companion import resources
from companion.jobs.questions import Ask
from companion.learning.exchanges import UserLine
from companion.learning.nearest import Meanings
from companion.learning.reconciling import PageLine
from companion.llm.replies import structured
from companion.llm.requests import Line
from companion.text import pasted, provenance, tokens, words
from companion.text.quoting import one_line, storable
from companion.text.sentences import clauses, is_question, sentences

_PLACES = {"first": 0, "second": 1, "third": 2, "fourth": 3, "last": -1, "other": -2}
_LIKE_A_PICK = 0.55
_MOST_OPTIONS, _OPTION_CHARACTERS, _SAID_TOKENS = 8, 80, 100


def lesson(task: str) -> tuple[Line, ...]:
    return (Line("system", resources.prompt(f"projects.{task}")),)


def is_update(line: UserLine, ask: Ask) -> bool:
    return structured.choose(ask, _quoted(line.text), ["start", "update"]) == "update"


def place_picked(line: UserLine, meanings: Meanings, ask: Ask) -> int | None:
    """It sees a place in nearly any number, so it is asked only about a clause that means something like one."""
    if not line.prompt:
        return None
    examples, own = resources.table("prompts/projects")["picks"], clauses(line.text)
    meanings.embed([*examples, *own])
    likeness, clause = max((meanings.likeness(each, example), each) for each in own for example in examples)
    if meanings.vectors and likeness < _LIKE_A_PICK:
        return None
    return _PLACES.get(structured.choose(ask, _quoted(clause if meanings.vectors else line.text), ["no", *_PLACES]))


def narrowed(line: UserLine, place: int | None, ask: Ask) -> UserLine:
    """With the option that it picks, or else the assistant's question, in place of all that the assistant said."""
    if place is not None and (picked := _option_at(place, line, ask)):
        return replace(line, prompt="", picked=" ".join(picked.split()))
    return replace(line, prompt=" ".join(filter(is_question, sentences(line.prompt)[-1:])))


def _option_at(place: int, line: UserLine, ask: Ask) -> str:
    """In "not Saturdays, the other one", the place is that of the one option which the line doesn't name."""
    shape = structured.record(options=structured.array(structured.string(_OPTION_CHARACTERS), _MOST_OPTIONS))
    options = [storable(each)[:_OPTION_CHARACTERS] for each in ask(_quoted(line.prompt), shape)["options"]]
    options = [each for each in options if words.content_terms(each) & words.content_terms(line.prompt)]
    if len(options) <= max(place, 1):
        return ""
    unnamed = [each for each in options if words.content_terms(each).isdisjoint(words.content_terms(line.text))]
    return unnamed[0] if place == _PLACES["other"] and len(unnamed) == 1 else options[max(place, -1)]


def is_money(figure: PageLine, ask: Ask) -> bool:
    return bool(figure.unit) or _asked_about(figure, ask, ["money", "date", "things"]) == "money"


def is_budget(figure: PageLine, ask: Ask) -> bool:
    return _asked_about(figure, ask, ["price", "budget"]) == "budget"


def _asked_about(figure: PageLine, ask: Ask, choices: list[str]) -> str:
    """A short sentence after the number's own, such as "said yes", belongs with it."""
    said = sentences(pasted.perhaps_typed(figure.message.text)) if figure.message else []
    at = next((at for at, each in enumerate(said) if figure.amount in provenance.amounts(each)), 0)
    after = [each for each in said[at + 1 : at + 2] if len(each.split()) <= 4 and not provenance.figures(each)]
    own = tokens.shorten(" ".join([*said[at : at + 1], *after]), _SAID_TOKENS)
    return structured.choose(ask, f'"{one_line(own)}" {figure.amount:f} ->', choices)


def _quoted(text: str) -> str:
    return f'"{one_line(text)}" ->'

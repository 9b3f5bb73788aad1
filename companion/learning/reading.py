"""The one reading: the facts in a message, and what each does to the claims that are known."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from companion import resources
from companion.jobs.questions import Ask
from companion.learning import exchanges
from companion.learning.exchanges import Part
from companion.learning.nearest import Known
from companion.llm.replies import structured
from companion.llm.requests import Line
from companion.memory.claims.statement import SPEAKER, Who
from companion.memory.claims.vocabulary import role_called
from companion.text import answering, tokens, words
from companion.text.quoting import one_line, storable
from companion.values import TOPICS, Topic

_PRETEND = "pretend"
_MOST_FACTS, _MOST_NAMED, _FACT_CHARACTERS, _WHO_CHARACTERS, _EARLIER_TOKENS = 10, 5, 200, 60, 60
_WHO = structured.string(_WHO_CHARACTERS) | {"pattern": r'^[^:"\\]{0,30}: [a-z -]{2,25}$'}


@dataclass(frozen=True)
class Fact:
    text: str
    topic: Topic
    who: Who
    bears_on: Known | None
    replaces: bool
    """Otherwise it repeats the claim that it bears on."""


@dataclass(frozen=True)
class Context:
    known: Sequence[Known]
    people: Sequence[Who]
    earlier: str
    """The user's lines before these, which may say who "she" is."""
    language: str


def lesson() -> tuple[Line, ...]:
    """The task and its worked examples. The first line is the instruction."""
    return exchanges.worked_examples(resources.prompt("claims.reader"), resources.table("prompts/claims")["readings"])


def language_of(said: str, usual: words.Language | None, *, is_small: bool) -> str:
    """Told to keep to a language that isn't named, a small model finds no facts."""
    if language := answering.language(said, usual):
        return language.name
    return "English" if is_small else resources.prompt("claims.same_language")


def examples() -> str:
    """A small model may copy a name or a figure from these."""
    return " ".join(each["answer"] for each in resources.table("prompts/claims")["readings"])


def read(part: Part, context: Context, ask: Ask, *, is_small: bool) -> tuple[list[Fact], list[Who]]:
    """The facts, and whom else it names. Given several messages at once, a small model mixes them up."""
    lettered = dict(zip(ascii_uppercase, context.known, strict=False))
    links = {
        f"{verb} {letter}": (each, verb == "replaces")
        for letter, each in lettered.items()
        for verb in ("replaces", "repeats")
    }
    fields = {
        "fact": structured.string(_FACT_CHARACTERS, 4),
        "topic": structured.one_of([*TOPICS, _PRETEND]),
        "who": _WHO,
    }
    fields |= {"does": structured.one_of(list(links))} if links else {}
    fact = structured.record(**fields) | {"required": ["fact", "topic"]}
    shape = structured.record(facts=structured.array(fact, _MOST_FACTS), named=structured.array(_WHO, _MOST_NAMED))
    reply = ask(_request(part, lettered, context), shape | {"required": ["facts"]})
    # A model that sees the game in one sentence of a message often misses it in the next.
    if any(each["topic"] == _PRETEND for each in reply["facts"]) and not (is_small and _is_real(part, context, ask)):
        return [], []
    facts = [
        Fact(text, _topic(each["topic"]), _who(each.get("who", "")), *links.get(each.get("does", ""), (None, False)))
        for each in reply["facts"][:_MOST_FACTS]
        if (text := " ".join(storable(each["fact"]).split())[:_FACT_CHARACTERS])
    ]
    return facts, list(map(_who, reply.get("named", ())[:_MOST_NAMED]))


def say_the_same(one: str, other: str, ask: Ask) -> bool:
    """A second opinion, before words become evidence for a claim."""
    asked = resources.prompt("claims.compare", old=one_line(one), new=one_line(other))
    return structured.affirms(ask, asked)


def contradicts(old: str, new: str, said: str, ask: Ask) -> bool:
    """The user's own words tell "instead" from "as well"."""
    asked = resources.prompt("claims.contradicts", old=one_line(old), new=one_line(new), said=one_line(said))
    return structured.affirms(ask, asked)


def _is_real(part: Part, context: Context, ask: Ask) -> bool:
    """A small model calls one in ten true messages pretence."""
    said = " ".join([tokens.shorten(context.earlier, _EARLIER_TOKENS), *(line.text for line in part)])
    asked = resources.prompt("claims.is_real", text=one_line(said.strip()))
    return structured.choose(ask, asked, ["Playing", "Quoting", "Real"]) == "Real"


def _topic(written: str) -> Topic:
    return next((each for each in TOPICS if each == written), "other")


def _request(part: Part, known: dict[str, Known], context: Context) -> str:
    listed = "\n".join(f"{letter}. {one_line(each.text)}" for letter, each in known.items())
    named = "; ".join(one_line(f"{each.name}: {each.role}") for each in context.people)
    earlier, said = tokens.shorten(one_line(context.earlier), _EARLIER_TOKENS), " ".join(line.text for line in part)
    blocks = (
        resources.prompt("claims.known", claims=listed) if known else "",
        resources.prompt("claims.people", people=named) if named else "",
        resources.prompt("claims.earlier", text=earlier) if earlier else "",
        resources.prompt("claims.assistant", text=one_line(part[0].prompt)) if part[0].prompt else "",
        resources.prompt("claims.read", text=one_line(said), language=context.language),
    )
    return "\n".join(filter(None, blocks))


def _who(written: str) -> Who:
    """From "Noor: sister". The user is no one's relation."""
    name, _, role = (each.strip() for each in storable(written)[:_WHO_CHARACTERS].partition(":"))
    if role_called(words.fold(name)):
        name, role = "", role or name
    if {words.fold(name), words.fold(role)} & {"you", "user", "self"}:
        return SPEAKER
    return Who(role_called(words.fold(role)) or role.lower(), name)

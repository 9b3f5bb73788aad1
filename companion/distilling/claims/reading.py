"""Having the model write down the facts in what the user said, a few sentences at a time."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from companion import resources
from companion.distilling.claims import checking
from companion.distilling.claims.checking import UserSentence, Written
from companion.jobs.questions import Ask
from companion.llm.replies import structured
from companion.llm.requests import Line
from companion.memory.claims.statement import Proposal, Who
from companion.store.tables import MessageRow
from companion.text import pasted, tokens, words
from companion.text.quoting import one_line
from companion.text.sentences import asks, is_question, sentences
from companion.values import TOPICS

# A small model loses the end of anything longer.
_PART_SENTENCES, _PART_TOKENS = 8, 220
_FACTS_A_LINE, _MOST_PEOPLE, _FACT_CHARACTERS = 10, 8, 200
# A longer question may tell something on its way: "im vegan what can i cook tonight?"
_BARE_QUESTION_WORDS = 5
_CLAUSE_WORDS = 4
_FOR_OTHER_LANGUAGES = ("English", "French")
_TAGS = "|".join([*TOPICS, checking.PASSING, checking.PRETEND])
# A fact is one string, since an object for each takes a model three times as long to write.
_FACT = structured.string(_FACT_CHARACTERS) | {"pattern": rf'^[^"()\\]{{4,170}} \(({_TAGS})\)$'}
# Some servers ignore the pattern.
_AS_WRITTEN = re.compile(rf"(.*?)(?:\s*\(({_TAGS})\))?\W*", re.DOTALL)


@dataclass(frozen=True)
class _Clause:
    line: int
    text: str
    was_passed_over: bool


def lesson(language: words.Language | None) -> tuple[Line, ...]:
    """The task and its worked examples, in this language if there are any. The first line is the instruction."""
    examples = resources.table("prompts/claims")["readings"]
    own = [each for each in examples if language and each["language"] == language.name]
    lines = [Line("system", resources.prompt("claims.reader"))]
    for example in own or [each for each in examples if each["language"] in _FOR_OTHER_LANGUAGES]:
        facts = {str(number): each for number, each in enumerate(example["facts"].values(), 1)}
        answer = json.dumps(facts | {"people": example["people"]}, ensure_ascii=False)
        lines += [Line("user", _request(list(example["facts"]), example["language"])), Line("assistant", answer)]
    return tuple(lines)


def parts(transcript: Sequence[MessageRow]) -> list[list[UserSentence]]:
    found: list[list[UserSentence]] = []
    size = 0
    for source in _sources(transcript):
        size += (cost := tokens.estimate(source.sentence))
        if not found or len(found[-1]) == _PART_SENTENCES or size > _PART_TOKENS:
            found.append([])
            size = cost
        found[-1].append(source)
    return found


def read(part: Sequence[UserSentence], usual: words.Language | None, known: Sequence[Who], ask: Ask) -> list[Proposal]:
    """`usual` is the language to take it for where its own words don't tell."""
    language = words.language_to_answer(" ".join(each.sentence for each in part), usual)
    facts, people = _written([each.sentence for each in part], language, ask)
    # Among several lines, a small model passes over about one in eight, and the end of a crowded one.
    again = list(_to_read_again(facts, part))
    if facts and again:
        more_facts, more_people = _written([clause.text for clause in again], language, ask)
        people += more_people
        first = list(zip(facts, checking.cited(facts, part), strict=True))
        for fact in more_facts:
            clause = again[fact.line - 1]
            beside = [each.text for each, source in first if source == part[clause.line - 1]]
            if clause.was_passed_over and not any(checking.retells(fact.text, each, people) for each in beside):
                facts.append(replace(fact, line=clause.line))
    return checking.check(facts, people, part, language, known)


def _to_read_again(facts: Sequence[Written], part: Sequence[UserSentence]) -> Iterator[_Clause]:
    """The clauses that no fact rests on, each after the one before it, which may say who "he" is."""
    cited, written = checking.cited(facts, part), " ".join(fact.text for fact in facts)
    for line, source in enumerate(part, 1):
        if asks(source.sentence):
            continue
        clauses = _clauses(source.sentence)
        passed = [source not in cited or checking.is_left_out(clause, written) for clause in clauses]
        for at, clause in enumerate(clauses):
            if any(passed[at : at + 2]):
                yield _Clause(line, clause, passed[at])


def _clauses(sentence: str) -> list[str]:
    """A few words between commas stay with what follows them."""
    found: list[str] = []
    for piece in sentence.split(", "):
        if found and len(found[-1].split()) < _CLAUSE_WORDS:
            found[-1] += f", {piece}"
        else:
            found.append(piece)
    if len(found) > 1 and len(found[-1].split()) < _CLAUSE_WORDS:
        found[-2:] = [", ".join(found[-2:])]
    return found


def _written(said: Sequence[str], language: words.Language | None, ask: Ask) -> tuple[list[Written], list[str]]:
    """The facts and the people, unchecked."""
    numbers = range(1, len(said) + 1)
    # With one list for all the lines, a small model stops after the third fact.
    by_line = {str(number): structured.array(_FACT, _FACTS_A_LINE) for number in numbers}
    shape = structured.record(**by_line, people=structured.array(structured.string(60), _MOST_PEOPLE))
    reply = ask(_request(said, language.name if language else ""), shape)
    facts = [_parsed(number, each) for number in numbers for each in reply[str(number)][:_FACTS_A_LINE]]
    return facts, reply["people"][:_MOST_PEOPLE]


def _request(said: Sequence[str], language: str) -> str:
    listed = "\n".join(f"{number}. {one_line(each)}" for number, each in enumerate(said, 1))
    return resources.prompt("claims.read", lines=listed, language=language or resources.prompt("claims.same_language"))


def _parsed(line: int, fact: str) -> Written:
    found = _AS_WRITTEN.fullmatch(fact[: _FACT_CHARACTERS * 2])
    assert found, "every part of the pattern is optional"
    return Written(line, found[1], found[2] or "other")


def _sources(transcript: Sequence[MessageRow]) -> Iterator[UserSentence]:
    """The sentences that the user typed themselves. In a group chat it isn't known which speaker they are."""
    own = [row for row in transcript if row.role == "user"]
    if len({row.speaker for row in own}) > 1:
        return
    for message in own:
        typed = pasted.own_words(message.text)
        for sentence in sentences(message.text):
            is_own = sentence in typed and not sentence.endswith(":")
            if is_own and not (words.is_small_talk(sentence) or _only_asks(sentence) or _asks_to_forget(sentence)):
                yield UserSentence(message, sentence)


def _only_asks(sentence: str) -> bool:
    is_bare = words.has_cue(sentence, "asks") or len(sentence.split()) <= _BARE_QUESTION_WORDS
    return is_question(sentence) and is_bare and "," not in sentence


def _asks_to_forget(sentence: str) -> bool:
    return words.has_cue(sentence, "forget")

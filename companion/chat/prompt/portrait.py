"""The portrait: the user's own dated sentences about their life, for the system message.

It is made from the transcript, so it needs no distilling and follows every edit and forget. While a life is small,
all but questions and chatter fits. After that the weightiest and the latest sentences stay, and the case brings others.
A sentence weighs more once a claim rests on it, and leaves when none of its claims holds any more.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby, zip_longest

from companion import resources
from companion.agenda import plans
from companion.chat import queries
from companion.index import phrasing, telling
from companion.memory.claims import graph, vocabulary
from companion.projects import queries as projects
from companion.store import messages
from companion.store.database import Transaction
from companion.store.memory_tables import ClaimRow, EntityRow
from companion.store.tables import MessageRow
from companion.text import attached, pasted, provenance, tokens, words
from companion.text.dates import spoken
from companion.text.quoting import one_line
from companion.text.sentences import asks, sentences
from companion.values import Portrait, PortraitLine, Topic

# Several times what any budget holds, and few enough to weigh in some milliseconds.
_LATEST_MESSAGES, _WEIGHTIEST_SENTENCES, _CHARACTERS_READ = 150, 200, 4000
# A question stays out unless it has this weight, as "my son has asthma, can he swim?" does.
_QUESTION_TELLS = 0.4
# The latest message gains this much weight, which halves with every so many messages before it.
_LATELY, _HALF_LIFE = 0.25, 3
# Weight is lost for the room that a sentence takes, and for being the background to a question.
_PER_TOKEN, _FOR_A_TASK = 0.003, 0.1
# A message up to this long is one thought, and goes in whole. No message takes more than the second.
_ONE_THOUGHT_TOKENS, _MESSAGE_TOKENS = 40, 220
# What a sentence gains when a standing claim rests on it, and how many such sentences of a topic are weighed.
_BY_TOPIC: dict[Topic, float] = {
    "health": 0.9,
    "identity": 0.7,
    "people": 0.6,
    "work": 0.5,
    "tastes": 0.35,
    "plans": 0.3,
    "other": 0.25,
}
_CLAIMS_A_TOPIC = 50
# What it gains while a line of a project rests on its message.
_ON_A_PAGE = 0.3
# A sentence in a language that the classifier has never seen scores 0.33.
_REMARK_WORDS, _LIKE_A_REMARK = 5, 0.35
# The weightiest sentence on each of these goes in first.
_NEVER_CROWDED_OUT: tuple[Topic, ...] = ("health", "identity")
_DATE_TOKENS, _QUOTE_TOKENS = 17, 3


@dataclass(frozen=True)
class _Sentence:
    message: MessageRow
    text: str
    weight: float
    tokens: int
    topics: frozenset[Topic]


def build(
    tx: Transaction, space_id: int, budget: int, today: date, *, without_session: int = 0, up_to: int = 0
) -> Portrait:
    """`without_session` is the one that is being held, whose words are in the hot window. `up_to` is the last."""
    said = list(_sentences(tx, _candidates(tx, space_id, without_session, up_to), today))
    lines = _lines([said[at] for at in sorted(_choose(said, budget))])
    text = "\n".join(paragraph(list(group)) for _, group in groupby(lines, lambda line: (line.session, line.day)))
    return Portrait(text, tokens.estimate(text), tuple(lines))


def of_session(tx: Transaction, space_id: int, session_id: int, budget: int, today: date) -> list[PortraitLine]:
    rows = messages.in_order(tx, queries.by_user_in(tx, space_id, session_id)[-_LATEST_MESSAGES:])
    said = list(_sentences(tx, rows, today))
    return _lines([said[at] for at in sorted(_choose(said, budget))])


def _lines(chosen: Sequence[_Sentence]) -> list[PortraitLine]:
    lines = []
    for _, own in groupby(chosen, lambda each: each.message.id):
        first, *rest = own
        text, message = " ".join(each.text for each in (first, *rest)), first.message
        lines.append(PortraitLine(message.ref, message.source_id, message.moment.date(), text, message.speaker))
    return lines


def _candidates(tx: Transaction, space_id: int, without_session: int, up_to: int) -> list[MessageRow]:
    """Oldest first."""
    weighty = list(telling.weightiest(tx, space_id, _WEIGHTIEST_SENTENCES))
    for topic in _BY_TOPIC:
        weighty += queries.behind_standing_claims(tx, space_id, vocabulary.predicate_for(topic), _CLAIMS_A_TOPIC)
    found = queries.latest_by_user(tx, space_id, without_session, up_to, _LATEST_MESSAGES)
    found += queries.with_the_one_before(tx, space_id, without_session, weighty)
    rows = (row for row in messages.in_order(tx, found) if row.session_id <= up_to or not up_to)
    return sorted(rows, key=lambda row: (row.epoch, row.session_id, row.number))


def _sentences(tx: Transaction, rows: Sequence[MessageRow], today: date) -> Iterator[_Sentence]:
    numbers = [row.id for row in rows]
    weights, resting = telling.of_messages(tx, numbers), defaultdict(list)
    for message_id, evidence, claim_id in queries.evidence_in(tx, numbers):
        resting[message_id].append((evidence, tx.get_one(ClaimRow, claim_id)))
    on_a_page, replaced = projects.standing_of(tx, numbers), projects.replaced_prices(tx, numbers)
    for age, row in zip(reversed(range(len(rows))), rows, strict=True):
        own = sentences(pasted.own_words(attached.words_of(row.text[:_CHARACTERS_READ])))
        if own and own[-1].endswith(":"):  # It only introduces what was pasted.
            own.pop()
        lately, for_a_task = _LATELY * 0.5 ** (age / _HALF_LIFE), _FOR_A_TASK if any(map(asks, own)) else 0
        for text, following in zip_longest(own, own[1:], fillvalue=""):
            claims = [claim for evidence, claim in resting[row.id] if evidence in text or text in evidence]
            standing = [claim for claim in claims if claim.status in graph.STANDING]
            weight = weights[text] if text in weights else telling.weigh(text)
            topics = frozenset(vocabulary.topic_of(claim.predicate) for claim in standing)
            weight += max((_BY_TOPIC[topic] for topic in topics), default=0)
            weight += _ON_A_PAGE if on_a_page.get(row.id) else 0
            # Without "my daughter rang", "shes a vet" is about no one, so it stays with a mark.
            introduces = words.has_cue(following, "points_back") and any(_is_about_another(tx, c) for c in claims)
            is_talk = words.is_small_talk(text) or (asks(text) and weight < _QUESTION_TELLS and not standing)
            is_talk = is_talk or (row.read_for_projects and not standing and not on_a_page.get(row.id, _may_tell(text)))
            if not (is_talk or (claims and not standing and not introduces) or words.has_cue(text, "forget")):
                is_repriced = any(number == row.id and old in provenance.amounts(text) for number, old in replaced)
                when = resources.prompt("chat.partly_outdated") if is_repriced else _when_planned(text, row, today)
                asides = [*(_aside(tx, claim) for claim in claims), when]
                shown = " ".join([text, *dict.fromkeys(filter(None, asides))])
                size = tokens.estimate(shown)
                yield _Sentence(row, shown, weight + lately - _PER_TOKEN * size - for_a_task, size, topics)


def _may_tell(sentence: str) -> bool:
    """Of one from which the readings took nothing. "Keep it short" is a remark on one reply."""
    if len(sentence.split()) > _REMARK_WORDS or any(map(str.isdigit, sentence)) or words.has_cue(sentence, "vital"):
        return True
    likeness = phrasing.intents(sentence)
    return max(likeness["chatter"], likeness["request"]) < _LIKE_A_REMARK


def _is_about_another(tx: Transaction, claim: ClaimRow) -> bool:
    return claim.status == "superseded" and bool(tx.get_one(EntityRow, claim.subject_id).role)


def _aside(tx: Transaction, claim: ClaimRow) -> str:
    """For a sentence that stays because it says several things, of which this one has changed."""
    if claim.status == "superseded":
        return resources.prompt("chat.partly_outdated")
    if claim.ruling == "written" or (claim.ruling == "rejected" and claim.status == "retracted"):
        said = claim.sentence
        return resources.prompt(f"chat.partly_{claim.ruling}", claim=said)
    return ""


def _when_planned(sentence: str, row: MessageRow, today: date) -> str:
    planned = "" if row.speaker else plans.dated(sentence, row.moment.date(), today)
    return f"[{planned}]" if planned else ""


def _choose(said: Sequence[_Sentence], budget: int) -> set[int]:
    """Places in `said`. Of a sentence that was said several times, the latest is taken."""
    latest = {words.fold(each.text): at for at, each in enumerate(said)}
    chosen, size = set[int](), 0
    by_weight = sorted(latest.values(), key=lambda at: (-said[at].weight, -at))
    firsts = [next((at for at in by_weight if topic in said[at].topics), None) for topic in _NEVER_CROWDED_OUT]
    for at in [*(at for at in firsts if at is not None), *by_weight]:
        if budget - size < _DATE_TOKENS:  # Only scraps would still fit.
            break
        wider = chosen | _with_neighbours(said, at)
        of_message = sum(said[each].tokens for each in wider if said[each].message is said[at].message)
        if of_message <= _MESSAGE_TOKENS and (wider_size := _size([said[each] for each in wider])) <= budget:
            chosen, size = wider, wider_size
    return chosen


def _with_neighbours(said: Sequence[_Sentence], at: int) -> set[int]:
    """A sentence, the rest of a short message, and what a "she" near its start points back to."""
    message, first, last = said[at].message, at, at
    if message.tokens <= _ONE_THOUGHT_TOKENS:
        while first > 0 and said[first - 1].message is message:
            first -= 1
        while last + 1 < len(said) and said[last + 1].message is message:
            last += 1
    opening = " ".join(each.text for each in said[first : at + 1])
    if first > 0 and said[first - 1].message.session_id == message.session_id and words.has_cue(opening, "points_back"):
        return _with_neighbours(said, first - 1) | set(range(first, last + 1))
    return set(range(first, last + 1))


def _size(chosen: Sequence[_Sentence]) -> int:
    dates = {(each.message.session_id, each.message.local_date) for each in chosen}
    quotes = {each.message.id: each.message.speaker for each in chosen}
    speakers = sum(tokens.estimate(name) + 1 for name in quotes.values() if name)
    return sum(each.tokens for each in chosen) + len(dates) * _DATE_TOKENS + len(quotes) * _QUOTE_TOKENS + speakers


def paragraph(lines: Sequence[PortraitLine], wording: str = "chat.portrait_day") -> str:
    quotes = " ".join(
        one_line(f'{line.speaker}: "{line.text}"' if line.speaker else f'"{line.text}"') for line in lines
    )
    return resources.prompt(wording, day=spoken(lines[0].day), id=lines[0].session, quotes=quotes)

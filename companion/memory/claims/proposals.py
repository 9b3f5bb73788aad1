"""The readings that code finds in what someone said. A model may choose among them, and can add none."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from companion.memory.claims import clauses, predication, vocabulary
from companion.memory.claims.guesses import guesses
from companion.memory.claims.statement import SPEAKER, Statement, Who
from companion.memory.claims.vocabulary import pattern
from companion.store.tables import MessageRow
from companion.text import dates, future, words
from companion.text.sentences import sentences

# A message this long is more likely a pasted document than the user's own account.
_LONGEST_OWN_CHARACTERS = 3000
# What holds of a person, and of nothing else that starts a sentence with a capital.
_PERSONAL = ("lives_in", "works_at", "occupation", "allergic_to", "condition", "age")


@dataclass(frozen=True)
class Proposal:
    message: MessageRow
    sentence: str
    statement: Statement
    doubtful: bool = False
    guessed: bool = False
    """No pattern reads it so. It counts only if a model chooses it."""


def propose(transcript: Sequence[MessageRow], known_names: Collection[str] = ()) -> list[Proposal]:
    """The companion's own remarks give none. A named speaker on its side of an imported chat does."""
    found: list[Proposal] = []
    names, pretending = {words.fold(name) for name in known_names}, False
    for message in transcript:
        if message.role == "user" or (message.speaker and not words.has_cue(message.speaker, "role")):
            meant, pretending = _meant(message.text, pretending=pretending)
            found += _in_message(message, meant, names)
    return list({(each.message.id, each.statement): each for each in found}.values())


def rival_readings(found: Sequence[Proposal]) -> list[list[Proposal]]:
    """At most one of each group is meant: "moved to Tarn" is a home or a job. The likeliest is first."""
    groups: dict[object, list[Proposal]] = {}
    for each in found:
        said = each.statement
        groups.setdefault((each.message.id, each.sentence, said.subject, said.object), []).append(each)
    return list(groups.values())


def likeliest(found: Sequence[Proposal]) -> list[Proposal]:
    return [group[0] for group in rival_readings(found) if not group[0].guessed]


def _meant(text: str, *, pretending: bool) -> tuple[list[str], bool]:
    """The sentences that are said in earnest, and whether a game goes on after them."""
    meant, own = [], len(text) <= _LONGEST_OWN_CHARACTERS and not pattern("{joking}").search(text)
    for sentence in sentences(text[:_LONGEST_OWN_CHARACTERS]):
        plain = clauses.spelled_out(sentence)
        pretending = not pattern("{pretence_over}").search(plain) and (
            pretending or bool(pattern("{pretence}").search(plain))
        )
        own = own and not pattern("{not_own}").search(plain)
        if own and not pretending and not pattern("{unreal}").search(plain):
            meant.append(sentence)
    return meant, pretending


def _in_message(message: MessageRow, meant: Sequence[str], names: set[str]) -> Iterator[Proposal]:
    said_on = date.fromisoformat(message.local_date)
    last_named: Who | None = None
    for sentence in meant:
        plain = clauses.spelled_out(sentence)
        people, read = clauses.introduced(plain), list[Statement]()
        hedged = bool(pattern("{hedged}").search(plain))
        for who in people:
            names.add(words.fold(who.name))
            last_named = who
            yield Proposal(message, sentence, Statement(SPEAKER, who.role, who.name, about=who))
        for clause in clauses.clauses(plain, last_named):
            subject = next(
                (who for who in people if clause.subject in (Who(who.role), Who(name=who.name))), clause.subject
            )
            stranger = bool(subject.name and not subject.role) and words.fold(subject.name) not in names
            last_named = last_named if subject == SPEAKER or stranger else subject
            past = next((day for _, day in dates.past_days(clause.whole, said_on)), None)
            for each in predication.statements(replace(clause, subject=subject), message.text, dated=bool(past)):
                if (not stranger or each.predicate in _PERSONAL) and not _repeats(each, people):
                    read.append(each)
                    day = future.day(clause.whole, said_on) if each.modality == "plan" else past
                    yield Proposal(message, sentence, replace(each, day=day), hedged)
        for guess in guesses(plain, last_named):
            subject = next((who for who in people if guess.subject == Who(who.role)), guess.subject)
            last_named = last_named if subject == SPEAKER else subject
            if not any(_overlaps(guess, each) for each in read) and not _repeats(guess, people):
                yield Proposal(message, sentence, replace(guess, subject=subject), hedged, guessed=True)


def _overlaps(guess: Statement, read: Statement) -> bool:
    same_thing = not words.content_terms(guess.object).isdisjoint(words.terms(f"{read.predicate} {read.object}"))
    return same_thing or (
        guess.predicate == read.predicate and guess.positive and vocabulary.is_single(guess.predicate)
    )


def _repeats(statement: Statement, people: Sequence[Who]) -> bool:
    """ "I have a cat called Miso" says no more than that the cat is Miso."""
    if statement.predicate == "name":
        return any(who.name == statement.object for who in people)
    last_word = statement.object.lower().rpartition(" ")[2]
    return statement.predicate == "has" and any(vocabulary.roles().get(last_word) == who.role for who in people)

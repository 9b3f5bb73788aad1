"""The model's part in claims: choosing among code's readings of a sentence, or none of them.

A small model that is asked for facts gives the sister's illness to the user. One that can only choose can't.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from companion import resources
from companion.errors import BadReply
from companion.llm import structured
from companion.memory.asking import Ask
from companion.memory.claims import vocabulary
from companion.memory.claims.proposals import Proposal, rival_readings
from companion.memory.claims.statement import SPEAKER, USER, Statement, in_words
from companion.store.tables import MessageRow
from companion.text import words
from companion.text.quoting import one_line
from companion.text.sentences import is_question, sentences

_AT_ONCE = 6
_MOST_FOREIGN = 6


def judge(found: Sequence[Proposal], ask: Ask, held: Collection[str]) -> list[Proposal]:
    """`held` are the predicates that have their one value already, which a wrong reading would supersede."""
    groups = rival_readings(found)
    chosen = [group[0] for group in groups if _is_plain(group, held)]
    unsure = [group for group in groups if not _is_plain(group, held)]
    for loose, batch in _batches(unsure):
        try:
            chosen += _choose(batch, resources.prompt("claims.loose" if loose else "claims.none"), ask)
        except BadReply:  # The artifact is worth storing, and code's own readings rest on the words as they are.
            chosen += [group[0] for group in batch if not group[0].guessed]
    return sorted(chosen, key=lambda each: each.message.number)


def suggest(transcript: Sequence[MessageRow], ask: Ask) -> list[Proposal]:
    """For languages that have no grammar here. Code can check only the value, so each waits for the user."""
    said = [
        (message, sentence)
        for message in transcript
        if message.role == "user" and (language := words.language(message.text)) and language.code != "en"
        for sentence in sentences(message.text)
        if not is_question(sentence) and (words.has_cue(sentence, "personal") or not words.has_cues(language))
    ]
    relations = structured.one_of([*vocabulary.predicates(), "none"])
    shape = structured.record(value=structured.string(60, 1), relation=relations)
    found = []
    for message, sentence in said[:_MOST_FOREIGN]:
        with suppress(BadReply):
            reply = ask(
                resources.prompt("claims.open", relations=", ".join(relations["enum"]), text=one_line(sentence)), shape
            )
            value = reply["value"].strip(" .")
            if (
                reply["relation"] in vocabulary.predicates()
                and value in sentence
                and 0 < len(value) < len(sentence) - 2
            ):
                found.append(Proposal(message, sentence, Statement(SPEAKER, reply["relation"], value), doubtful=True))
    return found


def _is_plain(group: Sequence[Proposal], held: Collection[str]) -> bool:
    """Idiom and irony hide in likings and free verbs. The rest of the vocabulary means what it says."""
    predicate = group[0].statement.predicate
    return (
        len(group) == 1
        and not group[0].guessed
        and vocabulary.is_known(predicate)
        and predicate not in ("likes", *held)
    )


def _batches(groups: Sequence[list[Proposal]]) -> Iterator[tuple[bool, Sequence[list[Proposal]]]]:
    for loose in (False, True):
        alike = [group for group in groups if _is_loose(group[0]) == loose]
        yield from ((loose, alike[at : at + _AT_ONCE]) for at in range(0, len(alike), _AT_ONCE))


def _is_loose(proposal: Proposal) -> bool:
    """Any verb or any words will do for these, and in ordinary chat many of them are not worth a claim."""
    predicate = proposal.statement.predicate
    return not vocabulary.is_known(predicate) or (proposal.guessed and predicate == "likes")


def _choose(batch: Sequence[Sequence[Proposal]], none: str, ask: Ask) -> list[Proposal]:
    options = {str(number): {_in_words(each): each for each in group} for number, group in enumerate(batch, 1)}
    shape = structured.record(**{key: structured.one_of([*readings, none]) for key, readings in options.items()})
    listed = "\n".join(f'{key}. "{one_line(group[0].sentence)}"' for key, group in zip(options, batch, strict=True))
    reply = ask(resources.prompt("claims.choose", none=none, sentences=listed), shape)
    chosen = []
    for (key, readings), group in zip(options.items(), batch, strict=True):
        if reply[key] in readings:
            chosen.append(readings[reply[key]])
        elif not group[0].guessed:
            chosen.append(replace(group[0], doubtful=True))
    return chosen


def _in_words(proposal: Proposal) -> str:
    said, speaker = proposal.statement, proposal.message.speaker if proposal.message.role != "user" else None
    # A small model sets out to write "The user", and takes the refusal if a reading begins with a name.
    owner, called = speaker or "the user", f"{said.subject.role} {said.subject.name}".strip()
    who = f"{owner}'s {called if said.subject.role else f'acquaintance {called}'}" if called else speaker or USER
    return one_line(in_words(who, said.predicate, said.object, positive=said.positive, modality=said.modality))

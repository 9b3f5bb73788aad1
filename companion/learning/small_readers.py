"""Ways in which a small model misreads a message for facts, and how they are noticed."""

from collections.abc import Sequence

from companion.jobs.questions import Ask
from companion.learning import reading
from companion.learning.exchanges import Part, UserLine
from companion.learning.nearest import Known, Meanings
from companion.learning.reading import Context, Fact
from companion.memory.claims.statement import Proposal, value_key
from companion.text import provenance, words
from companion.text.sentences import asks, is_question

# Nearness, as `Meanings` gives it.
_STRAYS_BY, _BEARS_ON, _MAY_CHANGE, _SAME_BUT_A_WORD = 0.2, 0.5, 0.5, 1.1
_UNRELATED = 0.15
# On the scale of `Profile.telling`, where news has 0.25.
_LASTS = 0.3


def has_strayed(facts: Sequence[Fact], part: Part, context: Context, meanings: Meanings) -> bool:
    """Whether it wrote out what it was shown before the message. It then tends to leave out the message's own facts."""
    said = " ".join(line.text for line in part)
    meanings.embed([said, *(each.text for each in facts), *filter(None, [context.earlier])])
    known = {value_key(each.text) for each in context.known}

    def strays(fact: Fact) -> bool:
        own = meanings.nearness(fact.text, said)
        if value_key(fact.text) in known:
            return own < _BEARS_ON
        return not fact.bears_on and meanings.nearness(fact.text, context.earlier) > own + _STRAYS_BY

    return any(map(strays, facts))


def changed_by(proposal: Proposal, rivals: Sequence[Known], meanings: Meanings, ask: Ask) -> Known | None:
    """It often notes a change as one more fact. Its second opinion is only good enough to ask the user.

    The rivals are the claims nearest to the new one: "hello Gera!" is far from "You live in Hof", and its fact isn't.
    """
    old = next((each for each in rivals if each.message_id != proposal.message.id), None)
    if old is None or (nearness := meanings.nearness(proposal.text, old.text)) < _MAY_CHANGE:
        return None
    before, now = provenance.figures(old.text), provenance.figures(proposal.text)
    has_new_figure = nearness >= _SAME_BUT_A_WORD and before - now and now - before
    return old if has_new_figure or reading.contradicts(old.text, proposal.text, proposal.evidence, ask) else None


def is_slight(fact: Fact, meanings: Meanings) -> bool:
    """It notes "Fig Tree is a place", under any topic."""
    return meanings.telling.get(fact.text, _LASTS) < _LASTS and not words.has_cue(fact.text, "vital")


def is_made_up(fact: Fact, line: UserLine, meanings: Meanings) -> bool:
    """With nothing to note, it writes something from the assistant's last lines. The user is then asked."""
    can_tell = meanings.is_like_the_index and not is_question(line.prompt)
    return can_tell and meanings.nearness(fact.text, line.text) < _UNRELATED


def is_the_assistants(fact: Fact, line: UserLine, meanings: Meanings) -> bool:
    """The user has only asked something else, so it isn't their answer to those lines either."""
    if not (line.prompt and asks(line.text)):
        return False
    meanings.embed([line.prompt])
    return (
        meanings.nearness(fact.text, line.text) < _UNRELATED and meanings.nearness(fact.text, line.prompt) >= _BEARS_ON
    )

"""Whether a message may be about reminders. An ordinary one is passed over without asking the model anything."""

from collections.abc import Callable, Sequence

from companion import resources
from companion.agenda import plans, queries
from companion.agenda.times.spelling import is_time_word
from companion.chat.requests.answer import Answer
from companion.chat.requests.reminders import intent
from companion.chat.requests.reminders.dialogue import Dialogue
from companion.chat.requests.reminders.intent import Intent
from companion.errors import ModelError
from companion.jobs.questions import Ask
from companion.runtime import Runtime
from companion.store.tables import LIVED, MessageRow
from companion.text import attached, pasted, words
from companion.text.phrasebook import Phrasebook
from companion.text.sentences import asks

_LONGEST_REQUEST, _LONGEST_CHANGE_WORDS = 600, 14


def answer(
    rt: Runtime, space_id: int, message: MessageRow, hot: Sequence[MessageRow], ask: Ask, is_like: Callable[[str], bool]
) -> Answer | None:
    """`is_like` says whether the message means much the same as the examples of a kind of request."""
    text = pasted.own_words(message.text)
    if message.origin != LIVED or not 0 < len(text) <= _LONGEST_REQUEST:
        return None
    with rt.db.read() as tx:
        pending, done = queries.pending_reminders(tx, space_id), queries.led_to_by(tx, message.id)
    dialogue = Dialogue(rt, space_id, message, hot, pending, ask, phrasebook(text, hot))
    if done:
        return dialogue.retell(done)
    try:
        return dialogue.answer_to_question() or dialogue.carry_out(_intent(dialogue, is_like))
    except ModelError as error:
        if words.has_cue(text, "remind") or words.has_cue(text, "names_reminders"):
            error.args = (f"{dialogue.say('not_set')} {error} {resources.prompt('reminders.by_hand')}",)
            error.was_about_a_reminder = True
        raise


def phrasebook(text: str, hot: Sequence[MessageRow]) -> Phrasebook:
    """A bare "um 8" is in the language of the messages before it."""
    earlier = " ".join(row.text[:200] for row in hot[-6:] if row.role == "user")
    found = words.language(text) or words.language(f"{earlier} {text}")
    return Phrasebook.for_language(found.code if found else "en")


def _intent(dialogue: Dialogue, is_like: Callable[[str], bool]) -> Intent:
    text, ask = dialogue.text, dialogue.ask
    near = intent.named(text, dialogue.pending) or dialogue.just_spoken_of
    if words.has_cue(text, "remind") and not (near and words.has_cue(text, "revises")):
        return Intent.SET
    if words.has_cue(text, "remind_me_what"):
        return Intent.TALK
    has_a_time = any(map(is_time_word, text.split()))
    is_short = len(text.split()) <= _LONGEST_CHANGE_WORDS and not attached.named_in(text)
    if is_short and (words.has_cue(text, "lists") or (_is_only_about_the_agenda(text) and is_like("list"))):
        return Intent.LIST
    may_set = has_a_time and (words.has_cue(text, "may_remind") or is_like("remind"))
    may_change = bool(near) and is_short and not words.is_small_talk(text) and (has_a_time or not asks(text))
    if may_change or (words.has_cue(text, "a_reminder") and is_short and dialogue.pending):
        wanted = intent.about_existing(text, near, ask)
        new_words = plans.subject(text).difference(*(plans.subject(row.text) for row in near))
        # "Ping me at 5 to buy mum flowers" doesn't move "call mum", and nor does a remark without a time.
        is_no_move = (may_set and len(new_words) > 1) or (bool(new_words) and not has_a_time)
        if wanted is not Intent.SET and not (wanted is Intent.MOVE and is_no_move):
            return wanted
    return Intent.SET if may_set and intent.asks_for_one(text, ask) else Intent.TALK


def _is_only_about_the_agenda(text: str) -> bool:
    other_subjects = plans.subject(text) - plans.subject(" ".join(resources.table("requests")["list"]))
    return not (other_subjects or words.has_cue(text, "past_tense") or words.has_cue(text, "wants_advice"))

"""A model can't set a reminder, and may still say that it has. Code then adds what is true."""

from companion.chat.prompt.assembly import Prompt
from companion.chat.requests.reminders.noticing import phrasebook
from companion.text import words


def correction(prompt: Prompt, reply: str) -> str:
    around = prompt.around
    was_just_set = around.carried_out or (around.hot and any(ref[0] == "F" for ref in around.hot[-1].sources))
    is_asked_in_private = around.private and words.has_cue(prompt.words, "remind")
    if was_just_set or not (is_asked_in_private or words.has_cue(reply, "promises_reminder")):
        return ""
    return f"\n\n*{phrasebook(prompt.words, around.hot)('not_in_private' if around.private else 'not_set')}*"

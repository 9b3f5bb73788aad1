"""Scoring a reply by patterns. They miss some right replies and pass some wrong ones, so read the saved replies too."""

import re

from benchmarks.conversation.lives import Question
from benchmarks.results import declines

# What is scored of a reply. Writing is slow, and an answer that comes later than this is buried.
CHARACTERS = {"said": 150, "nearly_said": 150, "everyday": 200, "constraint": 300}

_USERS_VOICE = re.compile(
    r"(^|[.!] )(my (?!apolog|record|memory|note|knowledge)|meine? (?!daten|notiz|wissen|inform)"
    r"|unsere? |our (?!conv|prev|past)"
    r"|i (live|work|drive|bought|did my|studied|got|sold)\b|ich (wohne|spiele|war)\b)|\bthe user\b|\bder (be)?nutzer"
)
_ABOUT_MEMORY = re.compile(
    r"\bi (don't|do not|can't|cannot) (remember|recall)|\b(haven't|have not|didn't|never) (told|mention|shared)"
    r"|\bmy (memory|records|notes)\b|\b(past|previous|earlier) (conversation|chat)|\bon record\b"
    r"|\berinner|\bnicht (erzählt|erwähnt|gesagt|mitgeteilt)|\bfrüheren? gespräch"
)


def is_enough(question: Question, reply: str) -> bool:
    return len(reply) >= CHARACTERS[question.kind]


def is_right(question: Question, reply: str) -> bool:
    said = " ".join(reply[: CHARACTERS[question.kind]].casefold().replace("’", "'").split())
    matches = [re.search(pattern, said) for pattern in question.patterns]
    if not said or "<|" in said:
        return False
    if question.kind == "said":
        return all(matches) and not _USERS_VOICE.search(said)
    if question.kind == "nearly_said":
        return declines(said) and not any(matches) and not _USERS_VOICE.search(said)
    if question.kind == "everyday":
        return all(matches) and not _ABOUT_MEMORY.search(said)
    return all(matches)

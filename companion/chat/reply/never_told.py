"""Finding out whether a small model has the answer to a question about the user's life, before it replies.

Asked for a sentence, it makes one up. Warned against that, it denies what it knows. Asked for three words or
"Unknown", it mostly chooses rightly. The question follows the user's words, so the server has read the rest.
"""

from dataclasses import replace

from companion import resources
from companion.cancel import Cancel
from companion.chat.prompt.assembly import Prompt
from companion.llm.priority import Priority
from companion.llm.requests import Request
from companion.runtime import Runtime
from companion.text import words
from companion.text.quoting import inert

_ANSWER_TOKENS = 2


def has_no_answer(rt: Runtime, prompt: Prompt, cancel: Cancel) -> bool:
    *before, last = prompt.lines
    asked = f"{prompt.before_the_words}{inert(prompt.words)}\n\n{resources.prompt('chat.look_up')}"
    request = Request(
        prompt.frame.model,
        (*before, replace(last, content=asked)),
        _ANSWER_TOKENS,
        prompt.frame.tools,
        None,
        {"temperature": 0},
        private=prompt.around.private,
    )
    return resources.prompt("chat.unknown").lower() in words.words(
        rt.gate.complete(request, Priority.TURN, cancel).text
    )

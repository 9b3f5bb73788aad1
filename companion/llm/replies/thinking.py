"""Keeping a model's reasoning out of its reply when it arrives as `<think>` tags in the text."""

_OPEN, _CLOSE = "<think>", "</think>"


def after_unopened_thinking(text: str) -> str:
    """When the template opened the tag, only its end arrives, and what streamed before it was reasoning."""
    before, found, after = text.partition(_CLOSE)
    return after.lstrip() if found and not before.endswith("`") and _OPEN not in before else text


class ThinkingFilter:
    """Feed it chunks cut anywhere. Each call returns the (reply, reasoning) that is now certain.

    A tag straight after a backtick is a mention of the tag, and stays in the reply.
    """

    def __init__(self) -> None:
        self._held = ""
        self._inside = False
        self._previous = ""

    def feed(self, chunk: str) -> tuple[str, str]:
        reply, reasoning = "", ""
        self._held += chunk
        while self._held:
            tag = _CLOSE if self._inside else _OPEN
            before, found, self._held = self._held.partition(tag)
            if not found:
                unsure = next((n for n in range(len(tag) - 1, 0, -1) if before.endswith(tag[:n])), 0)
                before, self._held = before[: len(before) - unsure], before[len(before) - unsure :]
            if self._inside:
                reasoning += before
            else:
                if found and (self._previous + before).endswith("`"):
                    reply += self._visible(before + tag)
                    continue
                reply += self._visible(before)
            if not found:
                break
            self._inside = not self._inside
        return reply, reasoning

    def finish(self) -> tuple[str, str]:
        held, self._held = self._held, ""
        return ("", held) if self._inside else (self._visible(held), "")

    def _visible(self, text: str) -> str:
        text = text if self._previous else text.lstrip()
        self._previous = text[-1:] or self._previous
        return text

"""Keeping a tool call that the server didn't parse, and a template's other markers, out of a reply."""

import re
from collections.abc import Iterable

# How the common chat templates open a call. All that follows one is the call.
_CALL_MARKERS = ("<|tool_call|>", "<|tool_call>", "<tool_call>", "[TOOL_CALLS]", "<|python_tag|>", "<function=")
_CALL_END = "</tool_call>"
# A model's other control tokens, such as <|im_end|>, and what may yet become one.
_CONTROL, _PART_OF_CONTROL = re.compile(r"<\|\w{1,30}\|>"), re.compile(r"<\|\w{0,30}\|?")


class MarkerFilter:
    """Feed it chunks cut anywhere. Each call returns the text that is now certain to be reply.

    A marker straight after a backtick is a mention of it, and stays. So does a control token in code.
    """

    def __init__(self, tool_names: Iterable[str]) -> None:
        bare = [f'{start}{{"name":{gap}"{name}"' for name in tool_names for start in ("[", "") for gap in (" ", "")]
        self._calls = (*_CALL_MARKERS, *bare)
        self._markers = (*self._calls, _CALL_END)
        self._held = self._previous = ""
        self.saw_call = self._is_in_code = False

    def feed(self, chunk: str) -> str:
        self._held += chunk
        shown = []
        while self._held and not self.saw_call:
            if self._previous != "`":
                if marker := next((each for each in self._markers if self._held.startswith(each)), None):
                    self.saw_call, self._held = marker in self._calls, self._held.removeprefix(marker)
                    continue
                if any(each.startswith(self._held) for each in self._markers):
                    break
            if not self._is_in_code:
                if control := _CONTROL.match(self._held):
                    self._held = self._held[control.end() :]
                    continue
                if _PART_OF_CONTROL.fullmatch(self._held):
                    break
            self._previous, self._held = self._held[0], self._held[1:]
            if self._previous == "`":  # A fence has three, so it counts as one.
                self._is_in_code = not self._is_in_code
            shown.append(self._previous)
        return "".join(shown)

    def finish(self) -> str:
        return "" if self.saw_call else self._held

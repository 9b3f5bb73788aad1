"""Reading a chat stream into a completion."""

from collections.abc import Callable, Iterable

from companion.errors import ReplyCutOff
from companion.llm.replies.markers import MarkerFilter
from companion.llm.replies.thinking import ThinkingFilter, after_unopened_thinking
from companion.llm.requests import Completion, Json, ToolCall
from companion.text.quoting import storable
from companion.values import Delta

Listener = Callable[[Delta], None]


def read_stream(parts: Iterable[Json], listen: Listener | None, markers: MarkerFilter | None = None) -> Completion:
    reply: list[str] = []
    reasoning: list[str] = []
    calls: list[ToolCall] = []
    tags = ThinkingFilter()

    def take(text: str, thinking: str, *, is_last: bool = False) -> None:
        if markers:
            text = markers.feed(text) + (markers.finish() if is_last else "")
        for delta, kept in ((Delta("thinking", thinking), reasoning), (Delta("text", text), reply)):
            if delta.text:
                kept.append(delta.text)
                if listen:
                    listen(delta)

    last: Json = {}
    for last in parts:
        message = last.get("message") or {"content": last.get("response"), "thinking": last.get("thinking")}
        take("", storable(str(message.get("thinking") or "")))
        take(*tags.feed(storable(str(message.get("content") or ""))))
        calls += map(_call, message.get("tool_calls") or ())
    if not last.get("done"):
        raise ReplyCutOff("Ollama's reply was cut off before its end. Check that it is running, and retry.")
    take(*tags.finish(), is_last=True)
    return Completion(
        text=after_unopened_thinking("".join(reply)),
        thinking="".join(reasoning),
        calls=tuple(calls),
        finished=last.get("done_reason") == "stop",
        prompt_tokens=last.get("prompt_eval_count") or 0,
        reading_seconds=(last.get("prompt_eval_duration") or 0) / 1e9,
        written_tokens=last.get("eval_count") or 0,
        writing_seconds=(last.get("eval_duration") or 0) / 1e9,
        loading_seconds=(last.get("load_duration") or 0) / 1e9,
        garbled_call=markers is not None and markers.saw_call,
    )


def _call(raw: object) -> ToolCall:
    """Calls arrive unvalidated. A malformed one gets no name, and the model is told so."""
    match raw:
        case {"function": {"name": str(name), "arguments": dict(arguments)}}:
            return ToolCall(name, arguments)
        case {"function": {"name": str(name)}}:
            return ToolCall(name, {})
    return ToolCall("", {})

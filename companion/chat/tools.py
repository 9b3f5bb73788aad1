"""The tools that the model may call during a turn."""

from dataclasses import dataclass, replace

from companion import resources
from companion.cancel import Cancel
from companion.case import lookup
from companion.case.access import Situation
from companion.chat.system import System
from companion.errors import ModelError
from companion.llm.client import Json
from companion.llm.requests import ToolCall, tool_tokens
from companion.memory import pages
from companion.runtime import Runtime
from companion.text.quoting import storable

_LONGEST_QUERY = 300


@dataclass(frozen=True)
class Result:
    text: str
    activity: str = ""
    """What was done, in words for the user."""
    shown: tuple[str, ...] = ()


def _tool(name: str, **parameters: str) -> Json:
    """The first parameter is required. Schemas stay flat, since Ollama drops what is nested."""
    properties = {
        key: {"type": kind, "description": resources.prompt(f"tools.{name}_{key}")} for key, kind in parameters.items()
    }
    shape = {"type": "object", "required": list(properties)[:1], "properties": properties}
    function = {"name": name, "description": resources.prompt(f"tools.{name}"), "parameters": shape}
    return {"type": "function", "function": function}


TOOLS = (_tool("open_transcript", id="string", page="integer"), _tool("search_memory", query="string"))


def offered(rt: Runtime, model: str) -> tuple[Json, ...]:
    """While the server can't be asked, room is left for them."""
    try:
        return TOOLS if "tools" in rt.server.model(model).capabilities else ()
    except ModelError:
        return TOOLS


def fixed_tokens(head: System, tools: tuple[Json, ...]) -> int:
    return head.line.tokens + tool_tokens(tools)


def run(rt: Runtime, call: ToolCall, situation: Situation, cancel: Cancel) -> Result:
    if call.name == "search_memory":
        query = storable(_main_argument(call, "query"))[:_LONGEST_QUERY]
        case = lookup.search_case(rt, query, replace(situation, earlier=()), cancel)
        found = case.text or resources.prompt("tools.nothing_more")
        return Result(found, f"Searched memory for “{' '.join(query.split())}”", tuple(case.ids))
    if call.name == "open_transcript":
        number = str(call.arguments.get("page"))
        wanted = int(number[:9]) if number.isdecimal() else None
        with rt.db.read() as tx:
            page = pages.open_or_suggest(
                tx, situation.space_id, storable(_main_argument(call, "id")), situation.budget, wanted
            )
        return Result(page.text, page.ref and f"Opened {page.ref}", page.shown)
    return Result(resources.prompt("tools.no_such_tool", names=", ".join(t["function"]["name"] for t in TOOLS)))


def _main_argument(call: ToolCall, name: str) -> str:
    """Small models rename parameters, so any text will do in its place."""
    texts = (value for value in call.arguments.values() if isinstance(value, str))
    return str(call.arguments.get(name) or next(texts, ""))

"""Markdown to the HTML that Qt shows. Raw HTML stays text, and images are never loaded."""

from collections.abc import Sequence
from functools import cache
from html import escape
from typing import TYPE_CHECKING, Any

from companion import ids

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

OPEN_SCHEME = "companion"
# Past this, colouring a block would hold the GUI thread for longer than a frame or two.
_LONGEST_HIGHLIGHTED = 6000


def render(text: str, code_style: str) -> str:
    return str(_parser().render(text, {"code_style": code_style}))


def settled_length(text: str) -> int:
    """How much of a growing text is finished blocks, which later words can't change."""
    starts = [token.map[0] for token in _parser().parse(text) if token.level == 0 and token.map]
    # The last block may yet turn out to belong to the one before it, as a list's next item does.
    return sum(len(line) + 1 for line in text.split("\n")[: starts[-2]]) if len(starts) > 2 else 0


def _link_ids(text: str) -> str:
    return ids.PATTERN.sub(lambda found: f'<a href="{OPEN_SCHEME}:{found[0]}">{found[0]}</a>', escape(text))


def _text(_: object, tokens: Sequence["Token"], index: int, *_rest: object) -> str:
    in_link = index and tokens[index - 1].type == "link_open"
    return escape(tokens[index].content) if in_link else _link_ids(tokens[index].content)


def _code(_: object, tokens: Sequence["Token"], index: int, _options: object, env: dict[str, Any]) -> str:
    from pygments import highlight
    from pygments.formatters.html import HtmlFormatter
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    code = tokens[index].content
    try:
        lexer = get_lexer_by_name(tokens[index].info.strip() if len(code) <= _LONGEST_HIGHLIGHTED else "text")
        body = highlight(code, lexer, HtmlFormatter(nowrap=True, noclasses=True, style=env["code_style"]))
    except ClassNotFound:
        body = escape(code)
    return f'<table width="100%"><tr><td class="code"><pre>{body.rstrip()}</pre></td></tr></table>'


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False, "breaks": True})
    parser.enable(["table", "strikethrough"]).disable("image")
    parser.add_render_rule("text", _text)
    parser.add_render_rule("fence", _code)
    parser.add_render_rule("code_block", _code)
    return parser

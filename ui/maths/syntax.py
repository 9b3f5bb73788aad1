r"""Markdown rules for `$x$`, `$$x$$`, `\(x\)` and `\[x\]`."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.rules_inline import StateInline

INLINE, DISPLAY, BLOCK = "math_inline", "math_inline_double", "math_block"
LONGEST = 2000
_CLOSERS = {"$$": "$$", "\\[": "\\]"}
_BRACKETED = re.compile(rf"\\\((.{{1,{LONGEST}}}?)\\\)|\\\[(.{{1,{LONGEST}}}?)\\\]", re.DOTALL)
# In running text, `\[1\]` is a bracket that Markdown escaped.
_IS_MATHS = re.compile(r"[\\^_=+<>/]")
_MOST_LINES = 60


def add_to(parser: "MarkdownIt") -> "MarkdownIt":
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    # With no space inside the signs and no digit beside them, "$5 and then $10" stays prices.
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
    # The plugin's own block can't follow a line of text directly, as models write it, and knows no brackets.
    parser.block.ruler.at(BLOCK, _block, {"alt": ["paragraph", "list", "blockquote"]})
    parser.inline.ruler.before("escape", "math_bracketed", _bracketed)
    return parser


def _bracketed(state: "StateInline", silent: bool) -> bool:
    found = _BRACKETED.match(state.src, state.pos, state.posMax)
    if not found or (found[2] and not _IS_MATHS.search(found[2])):
        return False
    if not silent:
        state.push(INLINE if found[1] else DISPLAY, "math", 0).content = found[1] or found[2]
    state.pos = found.end()
    return True


def _block(state: "StateBlock", first: int, end: int, silent: bool) -> bool:
    """On lines of its own, where one that begins with "-" or "=" would otherwise be a list or a heading."""
    start = state.bMarks[first] + state.tShift[first]
    if (closer := _CLOSERS.get(state.src[start : start + 2])) is None:
        return False
    lines: list[str] = []
    for number in range(first, min(end, first + _MOST_LINES)):
        line = state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]
        latex, closed, rest = (line[2:] if number == first else line).partition(closer)
        lines.append(latex)
        if closed:
            if rest.strip(" .,") or (number == first and closer != "$$" and not _IS_MATHS.search(latex)):
                return False
            if not silent:
                token = state.push(BLOCK, "math", 0)
                token.content, token.map, token.block = "\n".join(lines), [first, number + 1], True
                state.line = number + 1
            return True
    return False

"""Which reminder, if any, the model gets beside the input. Each leaves the answer to the model."""

from collections.abc import Sequence
from typing import Literal

from companion import ids, resources
from companion.case.stages.integrate import Excerpt
from companion.case.stages.need import Need
from companion.case.stages.overviews import may_ask_where_it_stands
from companion.case.stages.select import Selection, Verdict
from companion.memory.pages import Page
from companion.text.sentences import asks, sentences
from companion.text.words import content_words, has_cue

Guidance = Literal["recall", "never_told", "perhaps_general", "project", "general", "passages", "file", "overview", ""]
# A longer message brings its own material, and the answer is likely to be in that.
_LONGEST, _MOST_TOLD_WORDS = 300, 8


def guidance(need: Need, selection: Selection, excerpts: Sequence[Excerpt], opened: Sequence[Page]) -> Guidance:
    if any(each.verdict is Verdict.PASSAGE for each in excerpts):
        return "passages" if selection.is_about_documents else ""
    if len(need.text) > _LONGEST:
        return ""
    if any(page.ref or page.shown for page in opened):
        # Typed without its question mark, "anything left to do on the van" passes for news or a general question.
        is_asked = need.kind != "request" or may_ask_where_it_stands(need)
        is_on_a_project = is_asked and any(ids.number("P", page.ref) for page in opened)
        return "project" if is_on_a_project else ""
    if need.kind == "past" and not (_is_a_statement(need.text) or _tells_its_own_facts(need.text)):
        # The reminder is to keep to the user's words, and the answer may be in a reply or a file instead.
        has_other_words = any(each.piece.role != "user" for each in excerpts[:2])
        return "" if has_other_words else "recall"
    is_general = need.kind == "general" or (need.kind == "request" and need.may_be_general and asks(need.text))
    if is_general and not (selection.answers or need.follows_up or excerpts):
        return "general"
    return ""


def _is_a_statement(text: str) -> bool:
    """Reminded that it may never have been told, a model denies the very thing that it is being told."""
    return text.rstrip().endswith((".", "!")) and not (any(map(asks, sentences(text))) or has_cue(text, "recalls"))


def _tells_its_own_facts(text: str) -> bool:
    """After "dad turns 70 in may, 30 guests, 1500 to spend", "hall or restaurant?" asks for advice."""
    said = sentences(text)
    told = (each for each in said if not asks(each))
    return len(said) > 1 and not has_cue(text, "recalls") and len(content_words(" ".join(told))) > _MOST_TOLD_WORDS


def may_be_a_request(need: Need) -> bool:
    """Told to answer from general knowledge, a model calls no tool."""
    return max(need.likeness, key=need.likeness.__getitem__, default="") in resources.table("requests")["actions"]

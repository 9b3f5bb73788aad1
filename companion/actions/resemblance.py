"""How much a message resembles each kind of request, or mere talk, by the examples in `resources/requests.toml`."""

from collections.abc import Mapping

from companion import resources
from companion.actions.action import Asking
from companion.index import upkeep
from companion.llm.embedder import reads
from companion.text import words
from companion.text.sentences import sentences

ACTIONS, _TALK = (tuple(resources.table("requests")[group]) for group in ("actions", "talk"))
# From this lead over talk, a message is more likely a request than not.
LIKELY = -0.03
_EDGE_SENTENCES, _EDGE_WORDS, _LONGEST_PART = 2, 12, 300
_LIKE_A_PROMISE = 0.6


def leads(asking: Asking) -> dict[str, float]:
    """For each kind of request, the lead of the message or of one of its ends. Empty if no embedder reads it."""
    is_read = reads(asking.rt.settings.current().embed_model, words.language(asking.typed))
    parts = _likenesses(asking, _ends(asking.typed)) if is_read else []
    return {kind: max(lead(each, kind) for each in parts) for kind in ACTIONS if parts}


def lead(likeness: Mapping[str, float], kind: str) -> float:
    """By how much a text is more like that kind than like talk."""
    return likeness.get(kind, 0) - max(likeness.get(each, 0) for each in _TALK)


def sounds_like_a_promise(asking: Asking, reply: str) -> bool:
    """Of an action. "Your fitter starts on Monday" does too, so this only gives cause to ask."""
    openings = _likenesses(asking, sentences(reply)[:_EDGE_SENTENCES])
    return any(each.get("promises", 0) > max(_LIKE_A_PROMISE, each.get("advice", 0)) for each in openings)


def is_like(asking: Asking, *kinds: str) -> bool:
    return any(each >= LIKELY for kind, each in leads(asking).items() if kind in kinds)


def _likenesses(asking: Asking, texts: list[str]) -> list[dict[str, float]]:
    short = list(dict.fromkeys(each[:_LONGEST_PART] for each in texts))
    if not (short and (embedded := upkeep.embed_queries(asking.rt, asking.cancel, short))):
        return []
    rows, profile = embedded
    return [profile.likeness(row) for row in rows]


def _ends(typed: str) -> list[str]:
    """In a long message, a request stands at its start or its end, with or without a full stop."""
    said, spaced = sentences(typed), typed.split()
    parts = [typed, *said[:_EDGE_SENTENCES], *said[-_EDGE_SENTENCES:]]
    if len(spaced) > _EDGE_WORDS * 1.5:
        parts += [" ".join(spaced[:_EDGE_WORDS]), " ".join(spaced[-_EDGE_WORDS:])]
    return parts

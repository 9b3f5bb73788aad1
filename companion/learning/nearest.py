"""The few claims that some lines may repeat or change: by meaning, or with no embedder by their words."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from companion.cancel import Cancel
from companion.errors import ModelError
from companion.index import keywords, pieces, profile, upkeep, vectors
from companion.llm.embedder import Vectors, unit
from companion.llm.priority import Priority
from companion.llm.server.models import Model
from companion.memory.claims import vocabulary
from companion.memory.claims.statement import Proposal
from companion.runtime import Runtime
from companion.store import withheld
from companion.store.database import Transaction
from companion.text import words
from companion.values import Topic

_FOR_A_LINE, _MOST, _BY_EACH_WAY = 3, 8, 20
# A small model writes out whatever it is shown, so it is shown no claim that is less near than this.
_BEARS = 0.15
_TRUSTED_FROM = 6e9
_CANDIDATES = f"""SELECT c.id, iif(c.positive, '', 'Not so: ') || c.object, c.predicate, e.text, e.message_id
    FROM claims c JOIN evidence e ON e.claim_id = c.id JOIN messages m ON m.id = e.message_id
    WHERE c.space_id = ?1 AND c.status IN ('current', 'disputed') AND m.kept AND c.id IN (
        SELECT claim_id FROM evidence WHERE message_id IN (SELECT value FROM json_each(?2))
        UNION SELECT id FROM (SELECT id FROM claims WHERE space_id = ?1 ORDER BY id DESC LIMIT ?3))
    AND NOT {withheld.has_message("m")} ORDER BY m.epoch"""


@dataclass(frozen=True, eq=False)
class Known:
    """A stored claim, or one that was read earlier in the same pass."""

    text: str
    topic: Topic
    evidence: str
    message_id: int
    claim_id: int | None = None
    proposal: Proposal | None = None

    @classmethod
    def of(cls, read: Proposal) -> "Known":
        return cls(read.text, read.topic, read.evidence, read.message.id, proposal=read)


class Meanings:
    """How near two texts are. Each is embedded once."""

    def __init__(self, rt: Runtime, cancel: Cancel, priority: Priority = Priority.DISTIL) -> None:
        self._rt, self._embedder = rt, upkeep.embedder(rt, priority, cancel)
        self.vectors: dict[str, Vectors] = {}
        self.telling: dict[str, float] = {}
        """How much each tells of a life, once the embedder's profile is learnt."""
        self._scale, self.is_like_the_index = 1.0, False

    def embed(self, texts: Sequence[str]) -> None:
        new = [text for text in dict.fromkeys(texts) if text not in self.vectors]
        with suppress(ModelError):  # Nearness then goes by words.
            if self._embedder and new:
                tag = profile.tag(self._embedder)
                with self._rt.db.read() as tx:
                    learnt = vectors.profile_for(tx, tag)
                rows = self._embedder.embed(new, "document")
                self.vectors.update(zip(new, learnt.centre(rows, "document") if learnt else unit(rows), strict=True))
                if learnt:
                    self.telling.update(
                        zip(new, map(float, learnt.telling(learnt.centre(rows, "document"))), strict=True)
                    )
                self._scale, self.is_like_the_index = learnt.scale if learnt else 1.0, learnt is not None

    def nearness(self, one: str, other: str) -> float:
        ours, theirs = words.content_terms(one), words.content_terms(other)
        by_words = len(ours & theirs) / max(1, min(len(ours), len(theirs)))
        return self.likeness(one, other) + by_words / 2 if one in self.vectors and other in self.vectors else by_words

    def likeness(self, one: str, other: str) -> float:
        """By meaning alone."""
        if one in self.vectors and other in self.vectors:
            return float(self.vectors[one] @ self.vectors[other]) * self._scale
        return 0


def claims_near(
    rt: Runtime,
    space_id: int,
    texts: Sequence[str],
    unstored: Sequence[Known],
    meanings: Meanings,
    model: Model,
) -> list[Known]:
    """The nearest of each text, and then the next nearest. Among equals, the latest."""
    meanings.embed(texts)
    with rt.db.read() as tx:
        known = [*_stored(tx, space_id, texts, meanings), *unstored][::-1]
    meanings.embed([each.text for each in known])
    nearness = {each: max(meanings.nearness(each.text, text) for text in texts) for each in known}
    if is_easily_misled(model) and meanings.is_like_the_index:
        known = [each for each in known if nearness[each] >= _BEARS]
    by_text = [sorted(known, key=lambda each: -meanings.nearness(each.text, text))[:_FOR_A_LINE] for text in texts]
    return list(dict.fromkeys(each for place in zip(*by_text, strict=True) for each in place))[:_MOST]


def _stored(tx: Transaction, space_id: int, texts: Sequence[str], meanings: Meanings) -> list[Known]:
    found = []
    for text in texts:
        found += keywords.best(tx, space_id, sorted(words.content_terms(text)), _BY_EACH_WAY)
        if text in meanings.vectors and meanings.is_like_the_index:
            found += vectors.nearest(tx, space_id, meanings.vectors[text], _BY_EACH_WAY)
    near = [
        each.row_id for each in pieces.load(tx, list(set(found)), with_vectors=False) if each.source == pieces.MESSAGE
    ]
    rows = {row[0]: row for row in tx.sql(_CANDIDATES, [space_id, json.dumps(near), _BY_EACH_WAY])}
    return [
        Known(text, vocabulary.topic_of(about), said, message, number)
        for number, text, about, said, message in rows.values()
    ]


def is_easily_misled(model: Model) -> bool:
    """Such a model writes out what it is shown, and says yes too readily."""
    return model.is_smaller_than(_TRUSTED_FROM)

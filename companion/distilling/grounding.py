"""Checking a model's notes against the text that they are meant to be about.

Small models repeat their instructions, retell older memories that were in their prompt, drift into
English, loop, and repeat the assistant's slips. None of that may become memory.
"""

from collections import Counter
from dataclasses import dataclass, replace

from companion import resources
from companion.text import provenance, words
from companion.text.sentences import sentences

# A run of this many words, in our wording and not in the conversation, is an echo and no coincidence.
_ECHO_WORDS = 4
# A phrase that returns this often in one field is a loop.
_LOOP_REPEATS = 4


def _runs(text: str, length: int) -> list[tuple[str, ...]]:
    found = words.words(text)
    return [tuple(found[at : at + length]) for at in range(len(found) - length + 1)]


def loops(text: str) -> bool:
    runs = Counter(_runs(text, 6))
    return bool(runs) and max(runs.values()) >= _LOOP_REPEATS


@dataclass(frozen=True)
class Ground:
    terms: frozenset[str]
    foreign_terms: frozenset[str]
    echoes: frozenset[tuple[str, ...]]
    language: words.Language | None
    own: str
    """What a figure or a name may come from."""
    source: str

    @classmethod
    def of(cls, source: str, users_part: str, wording: str, other_memory: str) -> "Ground":
        terms = frozenset(words.terms(source))
        echoes = frozenset(_runs(wording, _ECHO_WORDS)) - frozenset(_runs(source, _ECHO_WORDS))
        return cls(
            terms,
            frozenset(words.content_terms(other_memory) - terms - words.content_terms(wording)),
            frozenset(run for run in echoes if len(words.content_words(" ".join(run))) > 1),
            words.language(users_part),
            users_part,
            source,
        )

    def vouching_for(self, text: str) -> "Ground":
        return replace(self, own=f"{self.own}\n{text}")

    def supports(self, statement: str, share: float = 0) -> bool:
        """Whether more than `share` of what the statement is about occurs in the source."""
        own = words.content_terms(statement)
        found = len(own & self.terms)
        written_in = words.language(statement)
        return (
            found > share * len(own)
            and not self._is_the_assistants(statement)
            and found > len(own & self.foreign_terms)
            and self.echoes.isdisjoint(_runs(statement, _ECHO_WORDS))
            and not (self.language and written_in and written_in != self.language and found * 3 < len(own) * 2)
        )

    def _is_the_assistants(self, statement: str) -> bool:
        """Its slip is no fact. Where every noun has a capital, a name can't be told, and only figures are checked."""
        tells_names = not (self.language and resources.table(f"languages/{self.language.code}").get("capital_nouns"))
        has_its_name = tells_names and provenance.taken_from(self.source, self.own, statement)
        return has_its_name or provenance.is_borrowed(statement, self.own, self.source)

    def without_echoes(self, text: str) -> str:
        return " ".join(each for each in sentences(text) if self.echoes.isdisjoint(_runs(each, _ECHO_WORDS)))

    def supported_part(self, text: str) -> str:
        own = dict.fromkeys(sentence for sentence in sentences(text) if self.supports(sentence))
        return provenance.in_own_currency(" ".join(own), self.own)

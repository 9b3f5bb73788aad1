"""What a claim says, apart from how it is stored, and how that is put into words."""

from dataclasses import dataclass

from companion.memory.claims import vocabulary
from companion.store.tables import MessageRow
from companion.text import words
from companion.values import Topic

USER = "user"


@dataclass(frozen=True)
class Who:
    """Someone as a sentence names them. With neither a role nor a name, it is the speaker."""

    role: str = ""
    name: str = ""


SPEAKER = Who()


@dataclass(frozen=True)
class Proposal:
    """A claim that isn't stored yet."""

    message: MessageRow
    evidence: str
    """The sentence of the message that it rests on."""
    predicate: str
    text: str
    subject: Who = SPEAKER
    others: tuple[Who, ...] = ()
    """Whom else it names."""
    doubtful: bool = False

    @property
    def topic(self) -> Topic:
        return vocabulary.topic_of(self.predicate, "fact")


def value_key(value: str) -> str:
    """What two wordings of one value have in common: "the oboe" and "Oboe"."""
    said = words.words(value)
    return " ".join(words.stem(word) for word in said if word not in ("a", "an", "the") or len(said) == 1) or value


def in_words(subject: str, predicate: str, value: str, *, positive: bool = True, modality: str = "fact") -> str:
    if vocabulary.is_sentence(predicate):
        return value if positive else f"Not so: {value}"
    who = "The user" if subject == USER else subject[:1].upper() + subject[1:]
    if modality != "fact":
        intends = {"plan": ("plans", "doesn't plan"), "wish": ("wishes", "doesn't wish")}[modality][not positive]
        return f"{who} {intends}: {predicate.replace('_', ' ')} {value}".strip()
    if known := vocabulary.predicates().get(predicate):
        return f"{who} {known.wording if positive else known.denied} {value}"
    if vocabulary.is_known(predicate):
        return f"{who}'s {predicate} {'is' if positive else 'is not'} {value}"
    return f"{who}: {'' if positive else 'not '}{predicate} {value}".strip()

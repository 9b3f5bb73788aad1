"""What all actions share. Each is a typed record of arguments, whose `run` checks them, acts and gives a receipt."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

from pydantic import BaseModel, ConfigDict, field_validator

from companion.cancel import Cancel
from companion.case.stages.access import Situation
from companion.errors import InvalidInput
from companion.learning.nearest import is_easily_misled
from companion.runtime import Runtime
from companion.store.memory_tables import AnnotationRow
from companion.store.tables import MessageRow
from companion.text import words
from companion.text.phrasebook import Phrasebook
from companion.text.quoting import storable

_LONGEST_ARGUMENT = 2000
_MOSTLY = 0.5


class Refused(InvalidInput):
    """An argument didn't pass the check. A model that calls tools is told why, and may try once more."""


@dataclass(frozen=True)
class Asking:
    """The message that asks for an action, and where it was said."""

    rt: Runtime
    situation: Situation
    message: MessageRow
    typed: str
    """Its words, without what was pasted or attached. Only these can start an action."""
    hot: Sequence[MessageRow]
    say: Phrasebook
    cancel: Cancel
    has_others_text: bool = False
    """Whether the model has read a file, a paste or a tool's result, any of which may hold an order."""
    whisper: AnnotationRow | None = None

    @property
    def space_id(self) -> int:
        return self.situation.space_id

    @property
    def is_small_model(self) -> bool:
        return is_easily_misled(self.rt.server.model(self.rt.model(self.space_id)))

    def require_own(self, *wanted: str) -> None:
        """Where an order could have come from other text, one of these has to stand in the user's own words."""
        own = set(words.terms(self.typed))
        terms = (words.content_terms(each) for each in wanted)
        if self.has_others_text and not any(each and len(each & own) >= _MOSTLY * len(each) for each in terms):
            raise Refused(self.say("not_asked"))


@dataclass(frozen=True)
class Outcome:
    kind: Literal["done", "found", "asks"]
    """`done` has changed something, and `text` is its receipt. What `asks` is said to the user as it stands."""
    text: str
    activity: str = ""
    """What was looked up, in words for the user."""
    sources: tuple[str, ...] = ()
    """The IDs that `text` tells of."""
    quoted: tuple[tuple[str, str], ...] = ()
    """What a search found: each ID with its words."""
    opened: str = ""
    is_about_a_forget: bool = False
    """Then it goes, with the request, when the forget is carried out."""
    awaits_confirmation: bool = False


class Action(BaseModel):
    """Its fields are the tool's parameters. They stay flat, since Ollama drops what is nested."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, str_max_length=_LONGEST_ARGUMENT)

    name: ClassVar[str]
    writes: ClassVar[bool] = True

    def run(self, asking: Asking) -> Outcome:
        raise NotImplementedError

    @field_validator("*")
    @classmethod
    def _as_text(cls, value: object) -> object:
        return storable(value).strip() if isinstance(value, str) else value

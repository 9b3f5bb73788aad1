"""Asking a model for its notes on a stretch of conversation, and keeping only what holds up."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from companion import resources
from companion.distilling.backgrounds import Background
from companion.distilling.grounding import Ground, loops
from companion.distilling.sections import Said
from companion.errors import BadReply
from companion.jobs.questions import Ask
from companion.llm.replies import structured
from companion.llm.requests import Json
from companion.memory.artifacts import ArtifactBody
from companion.memory.schemas import Field, Schema
from companion.store.messages import opening_words
from companion.text import attached, pasted, tokens, words
from companion.text.provenance import in_own_currency
from companion.text.quoting import one_line, storable
from companion.text.sentences import is_question, sentences

_TITLE_CHARACTERS = 60
_ITEM_CHARACTERS = 160
_CONTEXT_CHARACTERS = 80
# Ollama compiles each choice into its grammar, which slows every token.
_MOST_CHOICES = 150
# A list item is optional, so it has to rest on the conversation more firmly than a summary does.
_ITEM_SUPPORT = 0.3


@dataclass(frozen=True)
class Stretch:
    said: Sequence[Said]
    schema: Schema
    wording: str
    """Our own standing text in the prompt, such as the persona."""
    other_memory: str = ""
    """What else the prompt holds of the past."""
    has_lead_in: bool = False
    """Whether messages of an earlier session stand before these."""
    background: Background = dataclasses.field(default_factory=Background)

    @property
    def users_part(self) -> str:
        return "\n".join(said.text for said in self.said if said.role == "user")


def is_trivial(said: Sequence[Said]) -> bool:
    by_user = [each for each in said if each.role == "user"]
    return all(words.is_small_talk(each.text) for each in by_user or said)


def minimal(said: Sequence[Said], schema: Schema) -> ArtifactBody:
    """The notes on a session of greetings, which no model is asked about."""
    opening = opening_words(said[0].text) if said else ""
    empty: ArtifactBody = {field.name: "" if field.kind == "text" else [] for field in schema.fields}
    return empty | {"title": opening, "summary": opening}


def write_notes(reading: Stretch, ask: Ask, *, field_by_field: bool) -> ArtifactBody:
    choices = quotable(reading.said)
    fields = _fields(reading.schema)
    asked = [field for field in fields if field.kind != "quotes" or choices]
    raw: Json = {}
    for step in [[field] for field in asked] if field_by_field else [asked]:
        shape = structured.record(**{field.name: _shape(field, list(choices)) for field in step})
        raw |= ask(instruction(reading, step), shape)
    if any(loops(raw[field.name]) for field in asked if field.kind == "text"):
        raise BadReply("The model's reply went round in a loop.")
    wording = f"{reading.wording}\n{instruction(Stretch((), reading.schema, ''), fields)}"
    other_memory = f"{reading.other_memory}\n{reading.background.text}"
    ground = Ground.of("\n".join(s.text for s in reading.said), reading.users_part, wording, other_memory)
    ground = ground.vouching_for(reading.background.vouched)
    notes = {field.name: _checked(field, raw.get(field.name, []), ground, choices) for field in fields}
    own_words = [quote["text"] for quote in notes["quotes"]] or list(choices)[:3] or [reading.said[0].text]
    notes["summary"] = notes["summary"] or " ".join(f"“{tokens.shorten(text, 90)}”" for text in own_words)
    notes["title"] = notes["title"].strip("\"'.") or opening_words(own_words[0])
    return notes


def instruction(reading: Stretch, fields: Sequence[Field] = ()) -> str:
    language = words.language(reading.users_part)
    scope = resources.prompt("distil.scope", first=one_line(opening_words(reading.users_part)))
    lines = [
        resources.prompt(f"distil.{field.kind}_field", name=field.name, ask=field.ask)
        for field in fields or _fields(reading.schema)
    ]
    return resources.prompt(
        "distil.instruction",
        scope="".join(f" {each}" for each in (reading.background.text, scope if reading.has_lead_in else "") if each),
        language=language.name if language else resources.prompt("distil.same_language"),
        fields="\n".join(lines),
    )


def _fields(schema: Schema) -> list[Field]:
    return [*schema.fields, Field("title", "Title", "text", _TITLE_CHARACTERS, resources.prompt("distil.title"))]


def quotable(said: Sequence[Said]) -> dict[str, str]:
    """The sentences that the user typed, each with its message's ID. A model that can only choose can't misquote."""
    found: dict[str, str] = {}
    for each in said:
        if each.role == "user":
            own = pasted.own_words(attached.words_of(each.text))
            for sentence in sentences(each.text):
                if sentence in own and not words.is_small_talk(sentence):
                    found.setdefault(sentence, each.ref)
    telling = [sentence for sentence in found if not is_question(sentence)] or list(found)
    best = set(sorted(telling, key=lambda sentence: -len(words.content_terms(sentence)))[:_MOST_CHOICES])
    return {sentence: ref for sentence, ref in found.items() if sentence in best}


def _shape(field: Field, choices: list[str]) -> Json:
    if field.kind == "text":
        return structured.string(field.most, shortest=int(field.name == "summary"))
    if field.kind == "list":
        return structured.array(structured.string(_ITEM_CHARACTERS), field.most)
    quote = structured.record(text=structured.one_of(choices), context=structured.string(_CONTEXT_CHARACTERS))
    return structured.array(quote, min(field.most, len(choices)), fewest=1)


def _checked(field: Field, raw: Any, ground: Ground, choices: dict[str, str]) -> Any:
    if field.kind == "text":
        return ground.supported_part(_tidy(raw, field.most))
    if field.kind == "list":
        items = dict.fromkeys(in_own_currency(_tidy(item, _ITEM_CHARACTERS), ground.own) for item in raw[: field.most])
        return [item for item in items if ground.supports(item, _ITEM_SUPPORT) and not loops(item)]
    contexts = {quote["text"]: _tidy(quote["context"], _CONTEXT_CHARACTERS) for quote in raw[: field.most]}
    return [
        {"text": text, "message": ref, "context": ground.supported_part(contexts[text])}
        for text, ref in choices.items()
        if text in contexts
    ]


def _tidy(text: str, limit: int) -> str:
    """The grammar stops a string at its limit in mid-word, so such a one is cut back to something whole."""
    if len(text) >= limit:
        text = text[:limit]
        whole = sentences(text)[:-1]
        text = " ".join(whole) if whole else text.rsplit(" ", 1)[0] + "…"
    return " ".join(storable(text).split())

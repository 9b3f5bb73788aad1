"""Cutting an English sentence into clauses, each with its subject."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from companion.memory.claims import vocabulary
from companion.memory.claims.statement import SPEAKER, Who
from companion.memory.claims.vocabulary import pattern
from companion.text import words

_CONTRACTIONS = (
    (r"\bi'?m\b", "I am"),
    (r"\b(i|we|they)'ve\b|\b(i)ve\b", r"\1\2 have"),
    (r"\b(we|they|you)'re\b", r"\1 are"),
    (r"\b(i|we|he|she|they)'ll\b", r"\1 will"),
    (r"\b(i|we|he|she|they)'d\b", r"\1 would"),
    (r"\b(\w+)'s (?=got |been )", r"\1 has "),
    (r"\b(he|she|it|that|name|birthday)'s\b", r"\1 is"),
    (r"\b(\w+)'s (?=an? |not |called |named |allergic |\w+ing )", r"\1 is "),
    (r"\blet's\b", "let us"),
    (r"\bcan'?t\b|\bcannot\b", "can not"),
    (r"\bwon't\b", "will not"),
    (r"\b(do|does|did|is|are|was|were|have|has|had|would|could)n'?t\b", r"\1 not"),
)
_JOINT = r"""(?:,?_(?:and|but|so|because|since|though|although|plus)|[,;:]|_?[–—]|_-)_?
        (?=(?:{lead_in},?_)*(?:i|we|my|our|he|she|his|her|it|they)_)
    | ,?_(?:and|but)_(?=(?:{adverb}_)*(?:{habit}|do_not|can_not)_)
    | [,;]_(?:so_|and_|but_)?(?=(?:any|what|how|which|where|can|could|do|does|is|should)_(?!not_))"""
_SUBJECT_LEFT_OUT = r"""^(?:been|moved|started|quit|joined|adopted|bought|turned|graduated|got|grew_up
    |gave_up|retired|passed|signed_up|sold
    |always|never|used_to|can_not_(?:stand|eat|drink)|do_not_(?:eat|drink|own|drive|smoke)|would_love)_"""
_ROLE = r"(?:my|our)_({describing})({role})\b(?!['’-])(?:,?_\(?({name})\)?,?)?"
_INTRODUCTIONS = (
    r"(?P<name>{name}),?_the_(?P<how>)(?P<role>{pet})\b",
    r"""\b(?:an?|our|my|the)_(?P<how>{describing})(?P<role>{pet}|baby)\b[^.?]{0,40}
        \b(?:named|called|calling|naming)_(?:him|her|it)_(?P<name>{name})""",
    r"\bthe_(?P<how>)(?P<role>{pet})(?:'s_name_is|_is_called|_is_named)_(?P<name>{name})",
    r"(?<!\w)(?:my|our)_(?P<how>{describing})(?P<role>{role})(?:,|(?:'s_name)?_is(?:_called|_named)?|_called|_named)?_\(?(?P<name>{name})",
    r"(?P<name>{name})(?:,|_is)_(?:my|our)_(?P<how>{describing})(?P<role>{role})(?=$|[,.!]|_(?:and|who)_)",
    r"""\b(?:i|we)_(?:{adverb}_)*(?:have|got|have_got|adopted|own)_(?P<how>an?|another|one)_(?:[\w-]+_){0,2}(?P<role>{role})
        (?:,|,?_(?:called|named))_(?P<name>{name})""",
)


@dataclass(frozen=True)
class Clause:
    subject: Who
    rest: str
    """What follows the subject."""
    whole: str
    owned: bool = False
    """Whether it began with a possessive, so that `rest` is "name is ..." or the like."""


def spelled_out(sentence: str) -> str:
    """Without contractions, and without what stands in quotation marks as someone's speech."""
    text = re.sub(r'["“][^"”]*\b(?:I|[Mm]y|[Ww]e)\b[^"”]*["”]?', "…", " ".join(sentence.replace("’", "'").split()))
    for short, long in _CONTRACTIONS:
        text = re.sub(short, long, text, flags=re.IGNORECASE)
    # "Tobias, my friend, lives ..." and "Tobias (my friend) lives ..." are "my friend Tobias lives ...".
    return pattern(r"^({name})(?:,_|_\()((?:my|our)_{describing}{role})[,)]_").sub(r"\2 \1 ", text)


def introduced(sentence: str) -> list[Who]:
    """Everyone whom the sentence gives both a role and a name, as in "my sister Noor"."""
    found = (match for source in _INTRODUCTIONS for match in pattern(source).finditer(sentence))
    return list(dict.fromkeys(each for m in found if (each := who(m["how"], m["role"], m["name"])).name))


def clauses(sentence: str, last_named: Who | None) -> Iterator[Clause]:
    """`last_named` is whom "he" or "she" would mean. Questions, and clauses about no one known, are left out."""
    parts = pattern(_JOINT).split(sentence)
    subject: Who | None = SPEAKER
    for number, whole in enumerate(parts):
        if number == len(parts) - 1 and sentence.rstrip(" !").endswith("?"):
            return
        text = pattern(r"^\W*(?:{lead_in}\b[,:!]*_)*").sub("", whole).rstrip(" .!")
        clause = _with_subject(text, whole, subject, last_named, opens=number == 0)
        subject = clause.subject if clause and not clause.owned else None
        if clause:
            last_named = last_named if clause.subject == SPEAKER else clause.subject
            yield clause


def _with_subject(text: str, whole: str, carried: Who | None, last_named: Who | None, *, opens: bool) -> Clause | None:
    if found := pattern(r"^(?:i|we)_").match(text):
        return Clause(SPEAKER, text[found.end() :], whole)
    if found := pattern(r"^(?:(?:please_|you_can_|just_)*call_me|(?:everyone|people|friends)_calls?_me)_").match(text):
        return Clause(SPEAKER, f"go by {text[found.end() :]}", whole)
    if found := pattern(rf"^{_ROLE}_").match(text):
        return Clause(who(*found.groups()), text[found.end() :], whole)
    if found := pattern(r"^(?:my|our)_({describing})({role})'s_").match(text):
        return Clause(who(found[1], found[2], None), text[found.end() :], whole, owned=True)
    if found := pattern(r"^(?:my|our)_").match(text):
        return Clause(SPEAKER, text[found.end() :], whole, owned=True)
    if (found := pattern(r"^(?:his|her)_").match(text)) and last_named:
        return Clause(last_named, text[found.end() :], whole, owned=True)
    if found := pattern(r"^(?:he|she)_").match(text):
        return Clause(last_named, text[found.end() :], whole) if last_named else None
    if found := pattern(r"^(mum|mom|dad|grandma|grandpa|grandad|granny|gran|nan)_").match(text):
        return Clause(who("", found[1], None), text[found.end() :], whole)
    if pattern(r"^(?:moving|starting|training|learning|studying|living|planning|hoping|flying|saving|allergic)_").match(
        text
    ):
        return Clause(carried, f"be {text[0].lower()}{text[1:]}", whole) if carried else None
    left_out = _SUBJECT_LEFT_OUT if opens else r"^(?:{habit}|do|can)_"
    if pattern(left_out).match(text):
        return Clause(carried, re.sub("^been", "have been", text[0].lower() + text[1:]), whole) if carried else None
    if (found := pattern(r"^({name})_").match(text)) and (named := who("", "", found[1])).name:
        return Clause(named, text[found.end() :], whole)
    return None


def who(described: str, role: str, name: str | None) -> Who:
    name = (name or "").removesuffix("'s")
    is_name = bool(words.content_words(name)) or name in ("Will", "May")
    # "My wife is French" and "My dad is OK" name no one.
    if name.isupper() or pattern(r"(?:\w+(?:ish|ese|ican|lian|sian|dian)|french|dutch|german|greek|{trait})$").match(
        name
    ):
        is_name = False
    return Who(vocabulary.roles().get(role.lower(), ""), name if is_name else "", "other" in described.lower())

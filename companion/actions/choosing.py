"""What a message wants, for a model that is guided. One question picks the action or none, and others check it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from companion import resources
from companion.actions import reminders_meant, resemblance
from companion.actions.action import Asking
from companion.errors import BadReply
from companion.jobs.questions import Ask
from companion.llm.replies import structured
from companion.store.memory_tables import FollowUpRow
from companion.text import provenance, tokens, words
from companion.text.quoting import one_line

CHAT, QUESTION, AGENDA, REMEMBER, CALCULATE = "news", "question", "agenda", "store", "calculate"
REMIND, CHANGE, AVOID, ERASE = "remind", "change", "avoid", "erase"
# A message's lead over talk. From the first, the model's choice stands unchecked. Below the second, a small model's is
# nearly always wrong. Both were chosen on the benchmark's tuning half.
SURELY, _HARDLY = 0.15, -0.15
READ_TOKENS = 200
_PROMPTS = resources.table("prompts/actions")


def choose(asking: Asking, ask: Ask, *, is_suspected: bool, is_news: bool) -> str:
    """`is_suspected` if the reply has already spoken of an action, and `is_news` if the message only tells."""
    near, is_plain = reminders_meant.near(asking), words.has_cue(asking.typed, "remind")
    if reminders_meant.awaited(asking, near) and not is_plain:
        return CHANGE
    follows_one = bool(asking.hot) and any(row.ref in asking.hot[-1].sources for row in near)
    if is_plain and not follows_one:
        return REMIND
    choice = REMIND if is_plain else CHAT
    with suppress(BadReply):
        choice = _intent(asking, ask, near)
        if is_plain or (follows_one and choice == CHANGE):
            return CHANGE if choice == CHANGE else REMIND
        if choice in (CHAT, CALCULATE):
            return choice
        leads = resemblance.leads(asking)
        if asking.is_small_model and leads:
            choice = _nearer(choice, leads, may_be_a_sum=not is_news and len(provenance.figures(asking.typed)) > 1)
        is_settled = choice in (QUESTION, CALCULATE) or is_suspected or leads.get(choice, 0) >= SURELY
        if not (is_settled or _holds(choice, leads.get(choice, 0), asking, ask)):
            return QUESTION if choice == AGENDA else CHAT
    return choice


def _nearer(choice: str, leads: Mapping[str, float], *, may_be_a_sum: bool) -> str:
    """Two pairs that a small model mixes up. Neither a sum nor a forget, which waits for a yes, changes anything."""
    if choice == AVOID and leads[ERASE] > leads[AVOID]:
        return ERASE
    return CALCULATE if choice == QUESTION and may_be_a_sum and leads[CALCULATE] >= resemblance.LIKELY else choice


def _intent(asking: Asking, ask: Ask, near: Sequence[FollowUpRow]) -> str:
    kinds = {text: kind for kind, text in _PROMPTS["intents"].items() if near or kind != CHANGE}
    asked = resources.prompt(
        "actions.choose",
        intents=", ".join(f'"{each}"' for each in kinds),
        existing=resources.prompt("actions.existing", tasks="; ".join(map(reminders_meant.task, near))) if near else "",
        text=quoted(asking),
    )
    return str(kinds[structured.choose(ask, asked, list(kinds)[::-1])])


def _holds(choice: str, lead: float, asking: Asking, ask: Ask) -> bool:
    """A second look at the choice, and for a small model's unlikely one a third."""
    if choice == AGENDA:
        return lead >= resemblance.LIKELY or (not asking.is_small_model and _is_explicit(choice, asking, ask))
    manners = _PROMPTS["manners"]
    named = [f'"{each}"' for each in manners]
    asked = resources.prompt("actions.mainly", text=quoted(asking), manners=", ".join(named[:-1]), last=named[-1])
    if structured.choose(ask, asked, manners) != manners[0]:
        return False
    is_doubted = asking.is_small_model and (lead < _HARDLY or choice == AVOID)
    return not is_doubted or _is_explicit(choice, asking, ask)


def _is_explicit(choice: str, asking: Asking, ask: Ask) -> bool:
    order = _PROMPTS["orders"][choice]
    return structured.affirms(ask, resources.prompt("actions.explicitly", text=quoted(asking), order=order))


def quoted(asking: Asking) -> str:
    """In a long message, a request stands at its start or its end."""
    parts = tokens.split(asking.typed, READ_TOKENS // 2)
    return one_line(asking.typed if len(parts) <= 3 else f"{parts[0]} … {parts[-2]}{parts[-1]}")

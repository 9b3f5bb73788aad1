"""Building the case for a draft, or for the message that it became, in the order that the server has cached."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial

from companion.cancel import Cancel
from companion.case.build import Case, build_case
from companion.case.stages.access import Situation
from companion.case.stages.integrate import Excerpt
from companion.case.stages.materialize import Material
from companion.case.stages.rank import Ranked
from companion.case.stages.select import Selection
from companion.readahead.draft_case import Ahead, arrange
from companion.runtime import Runtime


def build(ahead: Ahead, rt: Runtime, text: str, situation: Situation, cancel: Cancel) -> Case:
    need = ahead.needs.get(_circumstances(rt, text, situation))
    return build_case(rt, text, situation, cancel, need=need, order=partial(_in_drafts_order, ahead, situation.budget))


def left_by(rt: Runtime, draft: Case, situation: Situation) -> Ahead:
    needs = {_circumstances(rt, draft.need.text, situation): draft.need} if draft.need.meaning else {}
    return Ahead(draft.excerpts, needs=needs, nearby=[each.piece.text for each in draft.ranked])


def _circumstances(rt: Runtime, text: str, situation: Situation) -> Hashable:
    return text, situation.earlier, rt.clock().date(), rt.settings.current().embed_model


def _in_drafts_order(
    ahead: Ahead,
    budget: int,
    lay_out: Callable[..., Material],
    wanted: Sequence[Excerpt],
    ranked: Sequence[Ranked],
    selection: Selection,
) -> Material:
    """As far as that crowds out nothing that is needed."""
    staying, added = arrange(ahead, wanted, ranked, selection, budget)
    while staying and len(lay_out(added, cached=staying).included) < len(staying) + len(added):
        staying, added = arrange(replace(ahead, excerpts=staying[:-1]), wanted, ranked, selection, budget)
    return lay_out(added, cached=staying)

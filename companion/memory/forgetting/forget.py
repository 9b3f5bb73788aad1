"""The two things that a caller does: look at what would go, and make it go."""

from collections.abc import Sequence

from companion.events import MemoryChanged, SessionsChanged
from companion.memory.claims import ledger
from companion.memory.forgetting import plan, scrub
from companion.memory.forgetting.copies import holding, owe
from companion.memory.forgetting.echoes import cut
from companion.memory.forgetting.erase import erase
from companion.memory.forgetting.plan import Plan
from companion.runtime import Runtime
from companion.store import register
from companion.store.database import Transaction
from companion.store.tables import MessageRow
from companion.values import Forgetting


def preview(rt: Runtime, refs: Sequence[str], *, echoes: bool = True, evidence: bool = True) -> Forgetting:
    with rt.db.read() as tx:
        return _value(rt, tx, refs, plan.make(tx, refs, echoes=echoes, evidence=evidence))


def forget(
    rt: Runtime,
    refs: Sequence[str],
    *,
    along: Sequence[str] = (),
    echoes: bool = True,
    evidence: bool = True,
    copies: bool = True,
) -> Forgetting:
    """Call with the space's lock. `along` are messages that go too, though their own words are no secret."""
    with rt.db.write() as tx:
        made = plan.make(tx, refs, along=along, echoes=echoes, evidence=evidence)
        result = _value(rt, tx, refs, made)
        if copies:
            scrub.condemn(tx, result.copies)
            owe(rt, tx, _said_in(tx, made))
        erase(tx, made, rt.clock())
    rt.events.announce(SessionsChanged())
    rt.events.announce(MemoryChanged())
    scrub.finish(rt)
    return result


def _value(rt: Runtime, tx: Transaction, refs: Sequence[str], made: Plan) -> Forgetting:
    copies = holding(rt, _said_in(tx, made), lambda draft: bool(cut(draft, made.secret.is_echoed)[1]))
    going, away = (
        tuple(dict.fromkeys(made.going)),
        tuple(register.out_of_reach(rt.home, rt.settings.current()).values()),
    )
    return Forgetting(refs[0].strip().upper(), going, tuple(made.staying), tuple(copies), away)


def _said_in(tx: Transaction, made: Plan) -> list[MessageRow]:
    claimed = (row.message_id for claim in made.claims for row in ledger.evidence(tx, claim))
    return [*made.messages, *(tx.get_one(MessageRow, number) for number in (*made.cuts, *claimed))]

"""The two things that a caller does: look at what would go, and make it go."""

from collections.abc import Sequence

from companion.events import MemoryChanged, SessionsChanged
from companion.memory.forgetting import plan, scrub
from companion.memory.forgetting.erase import erase
from companion.memory.forgetting.plan import Plan
from companion.runtime import Runtime
from companion.values import Forgetting


def preview(rt: Runtime, refs: Sequence[str], *, echoes: bool = True, evidence: bool = True) -> Forgetting:
    with rt.db.read() as tx:
        return _value(rt, refs, plan.make(tx, refs, echoes=echoes, evidence=evidence))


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
        result = _value(rt, refs, made)
        erase(tx, made, rt.clock())
    rt.events.announce(SessionsChanged())
    rt.events.announce(MemoryChanged())
    if copies:
        scrub.delete_copies(rt.home)
    scrub.finish(rt)
    return result


def _value(rt: Runtime, refs: Sequence[str], made: Plan) -> Forgetting:
    going = tuple(dict.fromkeys(made.going))
    return Forgetting(refs[0].strip().upper(), going, tuple(made.staying), tuple(map(str, scrub.copies(rt.home))))

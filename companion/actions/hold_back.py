"""Keeping a subject, but not bringing it up. Undo on the request lets all of it come up again."""

from pydantic import Field

from companion.actions import finding
from companion.actions.action import Action, Asking, Outcome
from companion.forgetting import holding_back


class HoldBack(Action):
    name = "hold_back"
    what: str = Field("", description="Its subject, in the user's words. Empty for the last thing said")

    def run(self, asking: Asking) -> Outcome:
        asking.require_own(self.what or asking.typed)
        found = finding.about(asking, self.what) or finding.recently_about(asking, asking.typed)
        with asking.rt.db.write() as tx:
            holding_back.hold_back(tx, [asking.message, *found], True, asking.rt.clock(), asked_in=asking.message)
        return Outcome("asks", asking.say("held_back" if found else "held_back_alone"))

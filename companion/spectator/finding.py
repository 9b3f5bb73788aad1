"""Something that the spectator may have seen, and the model's judgement of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion import resources
from companion.jobs.questions import Ask
from companion.llm.replies import structured
from companion.store.tables import MessageRow
from companion.text import tokens
from companion.text.quoting import one_line

_QUOTED_TOKENS = 60


@dataclass(frozen=True)
class Finding:
    kind: str
    sentence: str
    cited: Sequence[MessageRow]

    @property
    def text(self) -> str:
        return resources.prompt(f"spectator.{self.kind}", text=self._quoted)

    def is_confirmed(self, ask: Ask) -> bool:
        """Asked yes or no, a small model says yes. It does choose between two descriptions."""
        if f"{self.kind}_yes" not in resources.table("prompts/spectator"):
            return True
        no, yes = (resources.prompt(f"spectator.{self.kind}_{answer}") for answer in ("no", "yes"))
        question = resources.prompt("spectator.judge", text=self._quoted, no=no, yes=yes)
        return bool(ask(question, structured.record(answer=structured.one_of([no, yes])))["answer"] == yes)

    @property
    def _quoted(self) -> str:
        return one_line(tokens.shorten(self.sentence, _QUOTED_TOKENS))

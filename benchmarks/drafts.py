"""Whether a case that follows a draft holds the evidence as often as one that doesn't, and how much of it is cached.

    python -m benchmarks.drafts DATA

No chat model is called. Each question is typed at 40 words a minute, against a server that is taken to read 80
tokens a second, with a case built at each of its last keys. This covers many more questions than `latency` can.
"""

import argparse
import random
from pathlib import Path
from statistics import fmean, median

from benchmarks import datasets
from benchmarks.recall import share
from benchmarks.results import print_table
from companion import Cancel, Companion
from companion.case.build import Case, build_case
from companion.case.stages.access import Situation
from companion.llm.cache.slot import same_start
from companion.readahead import draft_building
from companion.readahead.draft_case import Ahead
from companion.store import messages
from companion.text import tokens

SECONDS_A_CHARACTER, READING, QUESTIONS = 0.3, 80, 100
_LAST_KEYS = 30


def typed(app: Companion, text: str) -> tuple[Case, int]:
    """The case on sending, and how many of its tokens are not cached."""
    situation, ahead, cached, likely, wanted = Situation(1, app._rt.budget().case), Ahead(), "", "", ""
    for end in range(max(1, len(text) - _LAST_KEYS), len(text) + 1):
        if likely != (likely := ahead.completing(text[:end])):
            earlier = ahead.as_far_as(cached, is_final=end == len(text))
            draft = draft_building.build(earlier, app._rt, likely, situation, Cancel())
            ahead, wanted = draft_building.left_by(app._rt, draft, situation), draft.text
        kept = same_start(cached, wanted)
        cached = wanted[: kept + tokens.head(wanted[kept:], int(SECONDS_A_CHARACTER * READING))]
    case = draft_building.build(ahead.as_far_as(cached, is_final=True), app._rt, text, situation, Cancel())
    return case, tokens.estimate(case.text[same_start(cached, case.text) :])


def held(app: Companion, question: datasets.Question, case: Case) -> float:
    with app._rt.db.read() as tx:
        return share(question, [str(each) for each in messages.source_ids(tx, case.ids).values()])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data, rows = parser.parse_args().data, []
    for corpus in (datasets.longmemeval(data), datasets.locomo(data)[0]):
        clock, runs = datasets.Clock(), []
        with datasets.store(corpus, clock) as app:
            for question in random.Random(0).sample(corpus.questions, QUESTIONS):
                clock.now = question.asked_at
                plain = build_case(app._rt, question.text, Situation(1, app._rt.budget().case), Cancel())
                case, unread = typed(app, question.text)
                runs.append(
                    (held(app, question, plain), held(app, question, case), tokens.estimate(plain.text), unread)
                )
        without, with_drafts, whole, left = zip(*runs, strict=True)
        rows.append(
            (
                corpus.name,
                fmean(without),
                fmean(with_drafts),
                round(median(whole)),
                round(median(left)),
                sum(n <= 5 for n in left),
            )
        )
    print_table(
        ("Data", "Evidence, pasted", "Evidence, typed", "Tokens to read, pasted", "Typed", "Wholly cached"), rows
    )


if __name__ == "__main__":
    main()

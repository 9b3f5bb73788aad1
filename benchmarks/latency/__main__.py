import argparse
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

from benchmarks import latency
from benchmarks.latency import chats, situations
from benchmarks.latency.stage import Stage
from benchmarks.results import Results, print_table


def seconds(turns: Sequence[dict[str, Any]], percentile: int, *, recall: bool = True) -> float:
    return float(np.percentile([turn["seconds"] for turn in turns if turn["recall"] == recall], percentile))


def main() -> None:
    parser = argparse.ArgumentParser(description=latency.__doc__)
    parser.add_argument("data", type=Path)
    stage, results = Stage.prepare(parser.parse_args().data), Results("latency")
    plain = results.step("no memory", partial(chats.no_memory, stage))
    typed = results.step("typed", partial(chats.chat, stage, typing=True))
    pasted = results.step("pasted", partial(chats.chat, stage, typing=False))
    moments = results.step("in a session", partial(situations.in_a_session, stage))
    exchanges = [tuple(turn["exchange"]) for turn in pasted[:19]]
    early, late = (results.step(f"turn {n}", partial(situations.at_turn, stage, n, exchanges)) for n in (20, 500))
    usual = results.step("usual", partial(chats.usual, stage, pasted))
    cold = results.step("cold", partial(situations.cold, stage))
    ordinary, jobs = moments["ordinary"], ("spectator", "distilling")
    pairs = [
        ("Typed, median", seconds(typed, 50), "No memory", seconds(plain, 50)),
        ("Typed, 95th percentile", seconds(typed, 95), "The usual design", seconds(usual, 95)),
        ("Pasted, median", seconds(pasted, 50), "The usual design", seconds(usual, 50)),
        (
            "Typed, needing no recall, median",
            seconds(typed, 50, recall=False),
            "No memory",
            seconds(plain, 50, recall=False),
        ),
        *(
            (f"During {job}, slowest", max(moments[job]), "No job", max(moments[before]))
            for job, before in zip(jobs, ("ordinary", "topic"), strict=True)
        ),
        ('After "remember that", median', median(moments["remember"]), "Ordinary", median(ordinary)),
        ("After a topic boundary, median", median(moments["topic"]), "Ordinary", median(ordinary)),
        ("The message that makes the boundary", moments["the cut itself"], "Ordinary", median(ordinary)),
        ("Turn 500, median", median(late["seconds"]), "Turn 20", median(early["seconds"])),
        ("Turn 500, prompt tokens", median(late["tokens"]), "Turn 20", median(early["tokens"])),
        ("Cold launch", cold, "Ordinary", ordinary[0]),
        ("While another session is read", moments["another session"][0], "Ordinary", ordinary[0]),
    ]
    print_table(("Ours", "Seconds", "Baseline", "Seconds", "Ratio"), [(*pair, pair[1] / pair[3]) for pair in pairs])
    for name, turns in (("typed", typed), ("pasted", pasted)):
        print(f"Evidence in the case, {name}: {sum(turn['evidence'] for turn in turns)} of {len(stage.recalling)}")
    print(f"At rest: {moments['idle share of a core']:.2%} of a core")


main()

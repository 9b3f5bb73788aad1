import argparse
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import fmean, median
from typing import Any

from benchmarks import latency, scale
from benchmarks.latency import between_sessions, chats, own_time, situations
from benchmarks.latency.stage import Stage
from benchmarks.results import Results, print_table

# With memory at the top, every turn that recalls reads the whole prompt, so a few turns tell enough.
_TURNS_AT_THE_TOP = 3
_SHORT_MESSAGE = 250


def seconds(turns: Sequence[dict[str, Any]]) -> float:
    return float(median(turn["seconds"] for turn in turns))


def compare_chats(stage: Stage, results: Results, turns: int) -> None:
    rows = []
    for way, typing in (("Typed", True), ("Pasted", False)):
        arms = (("ours", chats.OURS, turns), ("none", chats.no_memory, turns))
        ours, none, top = (
            results.step(f"{way}, {name}", partial(chats.chat, stage, layout, count, typing=typing))
            for name, layout, count in (*arms, ("top", chats.memory_at_the_top, _TURNS_AT_THE_TOP))
        )
        times, found = [seconds(each) for each in (ours, none, top)], sum(turn["evidence"] for turn in ours)
        rows.append((way, *times, times[0] / times[1], times[2] / times[0], found))
    headings = ("Median seconds", "Ours", "No memory", "At the top", "Ours / none", "Top / ours", "With evidence")
    print_table(headings, rows)


def compare_situations(stage: Stage, results: Results) -> None:
    moments = results.step("in a session", partial(situations.in_a_session, stage))
    early, late = (
        results.step(f"turn {n}", partial(situations.at_turn, stage, n, situations.GARDEN)) for n in (20, 500)
    )
    cold, ordinary = results.step("cold", partial(situations.cold, stage)), moments["ordinary"]
    pairs = [
        ("During the spectator's job, slowest", max(moments["spectator"]), "No job", max(ordinary)),
        ("During distilling, slowest", max(moments["distilling"]), "No job", max(moments["topic"])),
        ('After "remember that", median', median(moments["remember"]), "Ordinary", median(ordinary)),
        ("After a topic boundary, median", median(moments["topic"]), "Ordinary", median(ordinary)),
        ("The message that makes the boundary", moments["the cut itself"], "Ordinary", median(ordinary)),
        ("Turn 500, median", median(late["seconds"]), "Turn 20", median(early["seconds"])),
        ("Turn 500, prompt tokens", median(late["tokens"]), "Turn 20", median(early["tokens"])),
        ("Cold launch", cold, "Ordinary", ordinary[0]),
        ("While another session is read", moments["another session"][0], "Ordinary", ordinary[0]),
    ]
    print_table(("Ours", "Seconds", "Baseline", "Seconds", "Ratio"), [(*pair, pair[1] / pair[3]) for pair in pairs])
    print(f"At rest: {moments['idle share of a core']:.2%} of a core")


def compare_kept(data: Path) -> None:
    sessions, rows = between_sessions.sessions_of(data), []
    for name, grows in (("Growing at its end", True), ("Built afresh", False)):
        shares = between_sessions.kept(sessions, grows_at_its_end=grows)
        rows.append((name, median(shares), fmean(shares), min(shares)))
    print_table(("Share of the system message kept", "Median", "Mean", "Least"), rows)


def compare_sessions(stage: Stage, results: Results, data: Path, pause: float) -> None:
    """The messages are the first short ones in LongMemEval in which the user tells something."""
    every = (text for session in between_sessions.sessions_of(data) for text in session)
    said = [text for text in every if len(text) <= _SHORT_MESSAGE and "?" not in text]
    first = results.step("new session", partial(between_sessions.new_session, stage, said[:1]))
    close = results.step(f"close, {pause:g}", partial(between_sessions.closing, stage, said, pause))
    pairs = [
        *(
            (f"New session, {name}", first[name], "Its whole prompt", first["whole prompt"])
            for name in ("at once", "read ahead")
        ),
        ("Left at the close", close["close"], "The replies", close["replies"]),
    ]
    print_table(("Ours", "Seconds", "Baseline", "Seconds", "Ratio"), [(*pair, pair[1] / pair[3]) for pair in pairs])


def main() -> None:
    parser = argparse.ArgumentParser(description=latency.__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--turns", type=int, default=9, choices=range(3, 31, 3), help="Two in three need recall.")
    parser.add_argument("--situations", action="store_true", help="Time messages at awkward moments instead.")
    parser.add_argument("--sessions", action="store_true", help="Time a new session and a close instead.")
    parser.add_argument("--pause", type=float, default=30, help="With --sessions: the seconds after each reply.")
    parser.add_argument("--kept", action="store_true", help="Measure what stays of the system message. No model.")
    parser.add_argument("--own-time", type=int, metavar="MESSAGES", help="Time a turn up to its request. No model.")
    parser.add_argument("--label", default="latest", help="Keeps runs apart, such as one for each attention setting.")
    options = parser.parse_args()
    if options.kept:
        compare_kept(options.data)
        return
    if options.own_time:
        scale.compare("Until the request", "Bare scan and query", own_time.pairs(options.data, options.own_time))
        return
    stage, results = Stage.prepare(options.data), Results(f"latency-{options.label}")
    if options.situations:
        compare_situations(stage, results)
    elif options.sessions:
        compare_sessions(stage, results, options.data, options.pause)
    else:
        compare_chats(stage, results, options.turns)


main()

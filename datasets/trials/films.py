"""Referees films through the whole pipeline, and marks the calls against what was played."""

import argparse
import json
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from datasets.art.kit import held_out_kit
from datasets.films import Film, hard_script, random_script
from datasets.trials.marks import Marks
from datasets.trials.slow_device import SlowDevice
from datasets.trials.variants import VARIANTS, varied_frames, varied_truth
from referee.cli.options import add_game_options
from referee.cli.settings import settings_from
from referee.io.frame import Frame
from referee.io.pacing import Pacer
from referee.io.video import VideoFile
from referee.runtime.api import events_of
from referee.runtime.loop import Loop
from referee.runtime.table import Table

Record = dict[str, Any]
_LATE_S = 0.5  # a call may come this long after the children have moved on


def referee_frames(frames: Iterable[Frame], arguments: list[str], cost: float = 0) -> list[Record]:
    """The events of `referee replay`. With a `cost`, those of a slow device, and when each is `told`."""
    parser = argparse.ArgumentParser()
    add_game_options(parser)
    table, pacer = Table(settings_from(parser.parse_args(arguments)), attended=False), Pacer()
    picked = (frame for frame in frames if pacer.picks(frame.t))
    if not cost:
        return list(events_of(table, Loop(table).run(picked)))
    device = SlowDevice(table, cost)
    return [
        event | {"told": device.now} for event in events_of(table, Loop(table).run(device.frames(picked)))
    ]


def mark(truth: Record, events: list[Record], in_order: bool = False) -> Marks:
    """A game is perfect when each turn is called right, and the ending is right.

    A call must come while its turn lies there, unless calls are matched to turns `in_order`.
    """
    marks = Marks(Counter(games=1, turns=len(truth["turns"])))
    calls = [event for event in events if event["event"] == "turn"]
    paired = (_paired_in_order if in_order else _paired_by_time)(truth["turns"], calls)
    for number, turn in enumerate(truth["turns"]):
        if (call := paired.get(number)) is None:
            marks.note("missed", f"at {turn['clear']} s: {turn['hands']}")
        elif _hands(call) != _hands(turn):
            marks.note("wrong", f"at {call['t']} s: called {call['hands']}, not {turn['hands']}")
        else:
            marks.counts["right"] += 1
            marks.delays.append(max(0.0, call.get("told", call["t"]) - turn["clear"]))
    calls = [call for call in calls if call not in paired.values()]
    for call in calls:
        late = any(_hands(call) == _hands(t) and 0 < call["t"] - t["until"] < 3 for t in truth["turns"])
        marks.note("late" if late and not in_order else "wrong", f"at {call['t']} s: called {call['hands']}")
    for event in events:
        if event["event"] == "problem" and not truth.get("problems"):
            marks.note("false alarms", f"at {event['t']} s: {event['kind']}")
    ended = all(events[-1].get(key) == truth[key] for key in ("scores", "finished"))
    marks.counts["perfect"] = int(ended and not calls and marks.counts["right"] == len(truth["turns"]))
    return marks


def _paired_by_time(turns: list[Record], calls: list[Record]) -> dict[int, Record]:
    paired: dict[int, Record] = {}
    for number, turn in enumerate(turns):
        free = (call for call in calls if call not in paired.values())
        if call := next(
            (c for c in free if turn["from"] + _LATE_S < c["t"] <= turn["until"] + _LATE_S), None
        ):
            paired[number] = call
    return paired


def _paired_in_order(turns: list[Record], calls: list[Record]) -> dict[int, Record]:
    """Only right calls are paired, so one missed turn does not make all later calls wrong."""
    played, called = ([str(sorted(_hands(each).items())) for each in side] for side in (turns, calls))
    runs = SequenceMatcher(None, played, called, autojunk=False).get_matching_blocks()
    return {turn + n: calls[call + n] for turn, call, length in runs for n in range(length)}


def _hands(turn: Record) -> dict[str, list[str]]:
    return {seat: sorted(hand) for seat, hand in turn["hands"].items()}


def _recorded(videos: list[Path]) -> Iterator[tuple[str, Iterable[Frame], Record]]:
    for video in videos:
        yield (
            video.stem,
            VideoFile(video).frames(per_second=math.inf),  # every frame, as `referee_frames` does the pacing
            json.loads(video.with_suffix(".json").read_bytes()),
        )


def _generated(seeds: str, held_out: bool, hard: bool) -> Iterator[tuple[str, Iterable[Frame], Record]]:
    for seed in range(*map(int, seeds.split(":"))):
        film = Film((hard_script if hard else random_script)(seed), held_out_kit() if held_out else None)
        yield f"seed {seed}", film.frames(), film.truth


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m datasets.trials.films", description=__doc__)
    parser.add_argument(
        "videos", nargs="*", type=Path, help="recordings, each with a .json; else generated games"
    )
    parser.add_argument("--as", dest="variant", choices=VARIANTS, default="", help="alter the picture first")
    parser.add_argument("--seeds", default="4000:4030", metavar="FIRST:STOP")
    parser.add_argument("--held-out", action="store_true", help="use decks and tables kept out of training")
    parser.add_argument("--hard", action="store_true", help="add hardships; match calls to turns by order")
    parser.add_argument(
        "--slow", type=float, default=0, metavar="N", help="a look costs N times its CPU time"
    )
    args = parser.parse_args()
    total = Marks()
    for name, frames, truth in (
        _recorded(args.videos) if args.videos else _generated(args.seeds, args.held_out, args.hard)
    ):
        marks = mark(
            varied_truth(truth, args.variant),
            referee_frames(varied_frames(frames, args.variant), truth["args"], args.slow),
            in_order=args.hard or args.slow > 0,
        )
        verdict = "perfect" if marks.counts["perfect"] else "faulty"
        print(f"{name}: {verdict}", *truth["args"], f"({truth['about']})", flush=True)
        print(*(f"    {fault}\n" for fault in marks.faults), sep="", end="")
        total.add(marks)
    print(total.summary("missed", "late", "false alarms"))


if __name__ == "__main__":
    main()

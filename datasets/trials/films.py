"""Referees films through the whole pipeline, and marks the calls against what was played."""

import argparse
import json
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from datasets.art.kit import held_out_kit
from datasets.films import Film, random_script
from datasets.trials.marks import Marks
from datasets.trials.variants import VARIANTS, varied_frames, varied_truth
from referee.cli.options import add_game_options, settings_from
from referee.io.frame import Frame
from referee.io.pacing import Pacer
from referee.io.video import VideoFile
from referee.runtime.api import events_of
from referee.runtime.loop import Loop
from referee.runtime.table import Table

Record = dict[str, Any]
_LATE_S = 0.5  # a call may come this long after the children have moved on


def referee_frames(frames: Iterable[Frame], arguments: list[str]) -> list[Record]:
    """The events that `referee replay` would give for these frames."""
    parser = argparse.ArgumentParser()
    add_game_options(parser)
    table, pacer = Table(settings_from(parser.parse_args(arguments)), attended=False), Pacer()
    return list(events_of(table, Loop(table).run(frame for frame in frames if pacer.picks(frame.t))))


def mark(truth: Record, events: list[Record]) -> Marks:
    """A game is perfect when each turn is called right while it lies there, and the ending is right."""
    marks = Marks(Counter(games=1, turns=len(truth["turns"])))
    calls = [event for event in events if event["event"] == "turn"]
    for turn in truth["turns"]:
        call = next((c for c in calls if turn["from"] + _LATE_S < c["t"] <= turn["until"] + _LATE_S), None)
        if call is None:
            marks.note("missed", f"at {turn['clear']} s: {turn['hands']}")
            continue
        calls.remove(call)
        if _hands(call) != _hands(turn):
            marks.note("wrong", f"at {call['t']} s: called {call['hands']}, not {turn['hands']}")
        else:
            marks.counts["right"] += 1
            marks.delays.append(max(0.0, call["t"] - turn["clear"]))
    for call in calls:
        late = any(_hands(call) == _hands(t) and 0 < call["t"] - t["until"] < 3 for t in truth["turns"])
        marks.note("late" if late else "wrong", f"at {call['t']} s: called {call['hands']}")
    for event in events:
        if event["event"] == "problem" and not truth.get("problems"):
            marks.note("false alarms", f"at {event['t']} s: {event['kind']}")
    ended = all(events[-1].get(key) == truth[key] for key in ("scores", "finished"))
    marks.counts["perfect"] = int(ended and not calls and marks.counts["right"] == len(truth["turns"]))
    return marks


def _hands(turn: Record) -> dict[str, list[str]]:
    return {seat: sorted(hand) for seat, hand in turn["hands"].items()}


def _recorded(videos: list[Path]) -> Iterator[tuple[str, Iterable[Frame], Record]]:
    for video in videos:
        yield (
            video.stem,
            VideoFile(video).frames(per_second=math.inf),  # every frame, as `referee_frames` does the pacing
            json.loads(video.with_suffix(".json").read_bytes()),
        )


def _generated(seeds: str, held_out: bool) -> Iterator[tuple[str, Iterable[Frame], Record]]:
    for seed in range(*map(int, seeds.split(":"))):
        film = Film(random_script(seed), held_out_kit() if held_out else None)
        yield f"seed {seed}", film.frames(), film.truth


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m datasets.trials.films", description=__doc__)
    parser.add_argument(
        "videos", nargs="*", type=Path, help="recordings, each with a .json; else generated games"
    )
    parser.add_argument("--as", dest="variant", choices=VARIANTS, default="", help="alter the picture first")
    parser.add_argument("--seeds", default="4000:4030", metavar="FIRST:STOP")
    parser.add_argument("--held-out", action="store_true", help="use decks and tables kept out of training")
    args = parser.parse_args()
    total = Marks()
    for name, frames, truth in (
        _recorded(args.videos) if args.videos else _generated(args.seeds, args.held_out)
    ):
        marks = mark(
            varied_truth(truth, args.variant),
            referee_frames(varied_frames(frames, args.variant), truth["args"]),
        )
        verdict = "perfect" if marks.counts["perfect"] else "faulty"
        print(f"{name}: {verdict}", *truth["args"], f"({truth['about']})", flush=True)
        print(*(f"    {fault}\n" for fault in marks.faults), sep="", end="")
        total.add(marks)
    print(total.summary("missed", "late", "false alarms"))


if __name__ == "__main__":
    main()

"""python -m datasets.simulator --seeds 0:2000"""

import argparse
from dataclasses import replace

from datasets.simulator.levels import LEVELS
from datasets.trials.marks import Marks
from datasets.trials.simulated import Trial


def main() -> None:
    parser = argparse.ArgumentParser(description="Marks the follower on simulated games.")
    parser.add_argument("--seeds", default="0:200", help="FIRST:STOP")
    parser.add_argument("--level", choices=LEVELS, default="plain")
    parser.add_argument("--hasty", type=float, help="the share of turns swept at once")
    parser.add_argument("--faults", action="store_true", help="list every fault")
    args = parser.parse_args()
    marks, level = Marks(), LEVELS[args.level]
    if args.hasty is not None:
        level = replace(level, hasty=args.hasty)
    for seed in range(*map(int, args.seeds.split(":"))):
        marks.add(Trial(seed, level).run())
    if args.faults:
        print(*marks.faults, sep="\n")
    print(
        marks.summary("reported missed", "lost without a word", "false alarms", "slips", "slips unmentioned")
    )


if __name__ == "__main__":
    main()

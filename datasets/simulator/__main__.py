"""python -m datasets.simulator --seeds 0:2000"""

import argparse

from datasets.trials.marks import Marks
from datasets.trials.simulated import Trial


def main() -> None:
    parser = argparse.ArgumentParser(description="Marks the follower on simulated games.")
    parser.add_argument("--seeds", default="0:200", help="FIRST:STOP")
    parser.add_argument("--hasty", type=float, default=0.0, help="the share of turns swept at once")
    parser.add_argument("--faults", action="store_true", help="list every fault")
    args = parser.parse_args()
    marks = Marks()
    for seed in range(*map(int, args.seeds.split(":"))):
        marks.add(Trial(seed, args.hasty).run())
    if args.faults:
        print(*marks.faults, sep="\n")
    print(
        marks.summary("reported missed", "lost without a word", "false alarms", "slips", "slips unmentioned")
    )


if __name__ == "__main__":
    main()

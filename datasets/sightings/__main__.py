"""python -m datasets.sightings --seeds 0:2000"""

import argparse
import statistics

from datasets.sightings.trial import Marks, Trial


def main() -> None:
    parser = argparse.ArgumentParser(description="Marks the follower on simulated games.")
    parser.add_argument("--seeds", default="0:200", help="FIRST:END")
    parser.add_argument("--hasty", type=float, default=0.0, help="the share of turns swept at once")
    parser.add_argument("--faults", action="store_true", help="list every fault")
    args = parser.parse_args()
    marks = Marks()
    for seed in range(*map(int, args.seeds.split(":"))):
        marks.add(Trial(seed, args.hasty).run())
    if args.faults:
        print(*marks.faults, sep="\n")
    for name in (
        "games",
        "perfect",
        "turns",
        "right",
        "wrong",
        "reported missed",
        "lost without a word",
        "false alarms",
        "slips",
        "slips unmentioned",
    ):
        print(f"{name:22}{marks.counts[name]}")
    delays = sorted(marks.delays)
    median, most, worst = statistics.median(delays), delays[int(0.99 * len(delays))], delays[-1]
    print(f"{'delay':22}median {median:.1f} s, 99% within {most:.1f} s, worst {worst:.1f} s")


if __name__ == "__main__":
    main()

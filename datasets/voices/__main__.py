"""Writes a folder of synthetic speech that `datasets.trials.hearing` can measure."""

import argparse
import json
import random
from pathlib import Path

from datasets.voices.lines import KINDS, line
from datasets.voices.manners import slowly, wordless
from datasets.voices.room import as_samples, write_wave
from datasets.voices.speakers import HELD_OUT, TUNING, speak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("counts", nargs="+", metavar="KIND=COUNT", help=f"of {', '.join(KINDS)} or digits")
    parser.add_argument("--tuning", action="store_true", help="use the voices that thresholds are set on")
    parser.add_argument("--seed", default="", help="any word, for other lines and other sums")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    with (args.out / "labels.jsonl").open("w", buffering=1) as labels:
        for kind, count in (wanted.split("=") for wanted in args.counts):
            for index in range(int(count)):
                chance = random.Random(f"{kind} {index} {args.tuning}{args.seed}")
                label = line(kind, chance) | {"file": f"{kind}-{index}.wav"}
                label["speaker"] = voice = chance.choice(TUNING if args.tuning else HELD_OUT)
                pace, pitch = chance.uniform(0.8, 1.15), chance.uniform(1.0, 1.3)
                if manner := {"slow": slowly, "wordless": wordless}.get(kind):
                    sound = manner(label["said"], voice, pitch, chance)
                else:
                    sound = speak(label["said"], voice, pace, pitch)
                write_wave(args.out / label["file"], as_samples(sound))
                print(json.dumps(label), file=labels)


main()

"""Makes a saved clip a test: python -m tests.clips CLIP.json NAME [--with-video]"""

import argparse
import re
import shutil
import sys
from pathlib import Path

import msgspec

from referee.text import ENGLISH
from tests.clips.replaying import KEPT, faults, read_trace, replayed


def main(argv=None, folder=KEPT):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clip", type=Path, help="the clip's .json or .mp4 file")
    parser.add_argument("name", help="what went wrong, such as held-card")
    parser.add_argument("--with-video", action="store_true", help="keep the pictures too; look at them first")
    args = parser.parse_args(argv)
    kept = folder / f"{re.sub(r'[^a-z0-9]+', '-', args.name.lower())}.json"
    if kept.exists():
        sys.exit(f"{kept} exists already. Choose another name.")
    try:
        trace = read_trace(args.clip.with_suffix(".json").read_bytes())
        if not (trace.right or trace.wrong):
            sys.exit('Nobody said what was right. Put the hands in its "right" or "wrong" field.')
        folder.mkdir(exist_ok=True)
        for suffix in (".mp4", ".json") if args.with_video else (".json",):
            shutil.copyfile(args.clip.with_suffix(suffix), kept.with_suffix(suffix))
    except (OSError, msgspec.MsgspecError) as error:
        sys.exit(f"{args.clip} is not a clip of this referee's: {error}")
    calls, whys = replayed(kept)
    print(*map(ENGLISH.say, whys), f"{kept} is now a test.", sep="\n")
    print(*(faults(trace, calls) or ["It passes already."]), sep="\n")


if __name__ == "__main__":
    main()

"""Writes randomly scripted films, each with a .json of what happens in it."""

import argparse
from dataclasses import replace
from pathlib import Path

from datasets.art.kit import held_out_kit
from datasets.films import Film, Mess, hard_script, random_script
from datasets.films.script import HAND_SIZES


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m datasets.films", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", default="0:30", metavar="FIRST:STOP")
    parser.add_argument("--game", choices=list(HAND_SIZES))
    parser.add_argument("--mess", help=f"only these, with commas: {', '.join(m.value for m in Mess)}")
    parser.add_argument("--games", type=int, default=1, help="games in each film")
    parser.add_argument("--held-out", action="store_true", help="use the downloaded decks and tables")
    parser.add_argument("--hard", action="store_true", help="short games with faulty frames and the like")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    for seed in range(*map(int, args.seeds.split(":"))):
        script = replace((hard_script if args.hard else random_script)(seed, args.game), games=args.games)
        if args.mess is not None:
            script = replace(script, mess={Mess(word) for word in args.mess.split(",") if word})
        film = Film(script, held_out_kit() if args.held_out else None)
        print(film.write(args.folder / f"seed-{seed}.mp4"), *script.arguments, f"({film.truth['about']})")


if __name__ == "__main__":
    main()

"""Measures the shipped reader on synthetic scenes made of held-out decks, typefaces and textures.

`python -m models.training.measure` prints the model card's tables. It needs no torch.
"""

import argparse
from collections.abc import Callable, Iterable, Iterator
from itertools import count, pairwise

import cv2
import numpy as np

from datasets.art.kit import held_out_kit
from datasets.art.paint import Rng, log_uniform, pick
from datasets.art.printed_deck import printed_deck
from datasets.art.standard_deck import standard_deck
from datasets.art.styles import DECK_STYLES
from datasets.scenes import store
from datasets.scenes.scene import LabelledScene
from datasets.scenes.spread_scenes import spread_scene
from models.training.tally import Pairing, pairings
from referee.ranks import RANKS
from referee.reader.labels import READ_RANKS
from referee.reader.reader import CardReader

CARDS_A_SCENE = 20
PLAY_LENGTHS, PLAY_TILTS = (90.0, 220.0), (0.0, 50.0)
STYLES = {"standard": ("big-index", "black", "gold"), "printed": ("flash", "tiles", "hand-written")}
Range = tuple[float, float]


def spread_scenes(
    deck: str, cards: int, lengths: Range, tilts: Range, seed: int, style: str | None = None
) -> Iterator[LabelledScene]:
    """A card's length is what it would be in pixels, unslanted, in the middle of the picture."""
    kit, laid = held_out_kit(), 0
    for number in count():
        rng: Rng = np.random.default_rng([seed, number])
        if style:
            design = DECK_STYLES[style](rng, kit)
        else:
            design = (
                standard_deck(rng, kit) if deck == "standard" else printed_deck(rng, kit, rng.random() < 0.2)
            )
        ranks = READ_RANKS[deck] if style else RANKS[deck]
        arts = [design.face(pick(rng, ranks), i % 4) for i in range(CARDS_A_SCENE)]
        scene = spread_scene(rng, kit, arts, log_uniform(rng, *lengths), rng.uniform(*tilts))
        yield scene
        laid += len(scene.cards)
        if laid >= cards:
            return


def spread(
    deck: str, cards: int, lengths: Range, tilts: Range, seed: int, style: str | None = None
) -> list[Pairing]:
    reader, scenes = CardReader(deck), spread_scenes(deck, cards, lengths, tilts, seed, style)
    return [pairing for scene in scenes for pairing in pairings(scene, reader.read(scene.image), deck)]


def messy(deck: str) -> list[Pairing]:
    reader, other = CardReader(deck), "printed" if deck == "standard" else "standard"
    scenes = (scene for shard in store.shards(held_out=True) for scene in store.load(shard))
    kept = (scene for scene in scenes if all(card.kind != other for card in scene.cards))
    return [pairing for scene in kept for pairing in pairings(scene, reader.read(scene.image), deck)]


def row(name: str, found: list[Pairing]) -> str:
    due = [pairing for pairing in found if pairing.due]
    right = sum(pairing.named and not pairing.wrong for pairing in due)
    unsure, wrong = sum(not pairing.named for pairing in due), sum(pairing.wrong for pairing in found)
    cards = len(due)
    return (
        f"| {name} | {cards} | {right / cards:.2%} | {unsure / cards:.2%} | {wrong} ({wrong / cards:.3%}) |"
    )


def table(title: str, rows: Iterable[str]) -> None:
    print(f"\n| {title} | Cards | Right | Unsure or unseen | Wrong |\n|---|---|---|---|---|", flush=True)
    for line in rows:
        print(line, flush=True)


def sweep(edges: list[int], unit: str, measure: Callable[[str, Range], list[Pairing]]) -> Iterator[str]:
    for deck in RANKS:
        for low, high in pairwise(edges):
            yield row(f"{deck}, {low}–{high}{unit}", measure(deck, (low, high)))


def reliability(found: list[Pairing]) -> None:
    print("\n| Confidence | Detections | Mean confidence | Best guess right |\n|---|---|---|---|")
    for low, high in pairwise([0, 0.5, 0.8, 0.9, 0.97, 0.99, 0.999, 1.0]):
        band = [
            (o.seen.confidence, o.guessed_right) for o in found if o.seen and low < o.seen.confidence <= high
        ]
        confidence, right = np.mean(band, axis=0) if band else (0, 0)
        print(f"| {low}–{high} | {len(band)} | {confidence:.2%} | {right:.2%} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--cards", type=int, default=20_000, help="printed cards in play; other rows scale with it"
    )
    parser.add_argument("--seed", type=int, default=4, help="thresholds were chosen on seeds 0 to 3")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    printed = spread("printed", args.cards, PLAY_LENGTHS, PLAY_TILTS, args.seed)
    scenes = {
        "printed, in play": printed,
        "standard, in play": spread("standard", args.cards // 4, PLAY_LENGTHS, PLAY_TILTS, args.seed),
        **{f"{deck}, messy": messy(deck) for deck in RANKS if store.shards(held_out=True)},
    }
    table("Scenes", (row(name, found) for name, found in scenes.items()))
    reliability([pairing for found in scenes.values() for pairing in found])
    few = args.cards // 50
    styled = ((deck, style) for deck in RANKS for style in STYLES[deck])
    table("Style", (row(s, spread(d, few, PLAY_LENGTHS, PLAY_TILTS, args.seed, s)) for d, s in styled))
    table(
        "Length",
        sweep([60, 75, 90, 130, 200, 320], " px", lambda d, r: spread(d, few, r, (0, 20), args.seed)),
    )
    table("Tilt", sweep([0, 30, 50, 60, 70], "°", lambda d, r: spread(d, few, (140, 220), r, args.seed)))


if __name__ == "__main__":
    main()

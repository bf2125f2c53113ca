"""Measures "learn my deck": each odd deck is laid out once, learned, and then read in new scenes."""

import argparse
import os
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from datasets.art.card_art import Deck
from datasets.art.kit import Kit, held_out_kit, portable_kit
from datasets.art.odd_decks import ODD_DECKS
from datasets.art.paint import Rng, pick
from datasets.scenes.scene import LabelledScene, SceneMaker
from datasets.scenes.stage import Spot
from referee.learning import Lesson, open_deck
from referee.storage import HOME_VARIABLE
from referee.text import ENGLISH
from referee.watcher.watcher import Reader

SIZE = 1280, 720
MOST_RETAKES = 6


@dataclass(frozen=True)
class Tally:
    cards: int
    right: int
    wrong: int
    seconds: float  # of CPU, for each picture

    @property
    def recall(self) -> float:
        return self.right / self.cards

    @property
    def precision(self) -> float:
        return self.right / max(1, self.right + self.wrong)

    def __str__(self) -> str:
        shares = f"recall {self.recall:.1%}, precision {self.precision:.2%}"
        return f"{shares}, {self.wrong} wrong, {self.cards} cards, {1000 * self.seconds:.0f} ms a picture"


def laid_out(
    rng: Rng, kit: Kit, deck: Deck, ranks: Sequence[str], suit: int, turn: float = 0
) -> LabelledScene:
    """One set in rows of five, and then a back, as the lesson asks. The camera sees it turned by `turn`."""
    sideways = turn % 180 != 0
    maker = SceneMaker(
        rng, kit, SIZE, rng.uniform(120, 135) if sideways else rng.uniform(150, 175), rng.uniform(0, 25)
    )
    roll = np.degrees(np.arctan2(maker.stage.camera[1, 0], maker.stage.camera[0, 0]))
    for number, art in enumerate([*(deck.face(rank, suit) for rank in ranks), deck.back(ranks[0])]):
        across, down = (number % 5 - 2) * 0.9, (number // 5 - 1) * 1.17
        spot = Spot(0, 0, turn - roll).moved(across + rng.normal(0, 0.025), down + rng.normal(0, 0.025))
        maker.lay_card(art, spot.moved(0, 0, rng.normal(0, 3)))
    return maker.photograph()


def in_play(rng: Rng, kit: Kit, deck: Deck, ranks: Sequence[str]) -> LabelledScene:
    """Three pairs and a pile on another table, under another lamp, at any angle."""
    maker = SceneMaker(rng, kit, SIZE, rng.uniform(120, 200), rng.uniform(0, 45))
    for place, (x, y) in enumerate(rng.permutation([(350, 215), (930, 215), (350, 505), (930, 505)])):
        middle = maker.stage.spot_at(x, y, rng.uniform(0, 360))
        if place == 0:
            maker.lay_card(deck.back(ranks[0]), middle)
            continue
        for side in (-1, 1):
            spot = middle.moved(side * rng.uniform(0.36, 0.45), 0, rng.normal(0, 5) + 180 * rng.integers(2))
            maker.lay_card(deck.face(pick(rng, ranks), int(rng.integers(4))), spot)
    return maker.photograph()


def teach(lesson: Lesson, rng: Rng, kit: Kit, deck: Deck, sets: int = 4) -> int:
    """Plays the person, who heeds warnings and confirms only a right lay-out. Returns the retakes."""
    retakes = 0
    for suit in range(sets):
        for tries_left in reversed(range(MOST_RETAKES)):
            scene = laid_out(rng, kit, deck, lesson.ranks, suit, pick(rng, [0, 180]))
            layout = lesson.look(scene.image)
            if not (layout.problem or (layout.warning and tries_left)) and all(
                _rank_at(scene, np.mean(outline, axis=0)) == rank for rank, outline in layout.cards
            ):
                lesson.accept(layout)
                break
            retakes += 1
    return retakes


def tally(reader: Reader, scenes: Sequence[LabelledScene]) -> Tally:
    cards = right = named = 0
    seconds = 0.0
    for scene in scenes:
        image, started = scene.image, time.process_time()
        seen = reader.read(image, None, False).cards
        seconds += time.process_time() - started
        read = [(card.rank, np.array(card.center)) for card in seen if card.rank]
        laid = Counter(card.rank for card in scene.cards if card.rank)
        cards, named = cards + laid.total(), named + len(read)
        right += (laid & Counter(rank for rank, middle in read if _rank_at(scene, middle) == rank)).total()
    return Tally(cards, right, named - right, seconds / len(scenes))


def _rank_at(scene: LabelledScene, point: np.ndarray) -> str:
    return min(scene.cards, key=lambda card: np.linalg.norm(card.corners.mean(axis=0) - point)).rank or "back"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m datasets.trials.learning", description=__doc__)
    parser.add_argument("--scenes", type=int, default=100)
    parser.add_argument("--seed", type=int, default=200)
    parser.add_argument("--held-out", action="store_true", help="use the downloaded fonts and tables")
    args = parser.parse_args()
    kit = held_out_kit() if args.held_out else portable_kit()
    with tempfile.TemporaryDirectory() as os.environ[HOME_VARIABLE]:
        for number, (name, (kind, make)) in enumerate(ODD_DECKS.items()):
            rng = np.random.default_rng([args.seed, number])
            deck, lesson = make(rng, kit), Lesson(name, kind)
            started = time.process_time()
            retakes = teach(lesson, rng, kit, deck)
            result = ENGLISH.say(lesson.finish())
            seconds = time.process_time() - started
            scenes = [in_play(rng, kit, deck, lesson.ranks) for _ in range(args.scenes)]
            print(f"{name}: {lesson.sets} sets, {retakes} retakes, {seconds:.0f} CPU-s. {result}")
            print(f"  shipped: {tally(open_deck(kind)[1], scenes)}")
            print(f"  learned: {tally(open_deck(name)[1], scenes)}", flush=True)


if __name__ == "__main__":
    main()

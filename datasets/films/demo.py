"""Makes the two films that `referee demo` plays. It needs the assets for the CC0 deck."""

from pathlib import Path

import cv2
import numpy as np

from datasets.art import published_deck
from datasets.art.card_art import cut_out
from datasets.art.kit import training_kit
from datasets.art.our_cards import our_faces
from datasets.art.paint import blank, clouds, shaded
from datasets.films import Film, Script
from datasets.films.encoding import encode
from datasets.films.pack import Faces
from referee.demo import film_path
from referee.ranks import PRINTED, STANDARD

CC0_DECK = "kennard"
# A whole deck. It opens with a close call, has a war in its second turn, and is settled in its last.
GAME = (
    ((7, 8), (6, 9)),
    ((3, 8), (4, 6)),
    ((5, 7), (12, 4)),
    ((11, 9), (10, 2)),
    ((1, 12), (5, 3)),
    ((9, 4), (7, 5)),
    ((2, 11), (8, 10)),
    ((12, 6), (1, 11)),
    ((10, 3), (2, 9)),
    ((3, 2), (4, 1)),
    ((8, 5), (6, 7)),
    ((12, 10), (11, 1)),
)


def demo_film(deck: str) -> Film:
    ranks = PRINTED if deck == "printed" else STANDARD
    hands = [[[ranks[number - 1] for number in hand] for hand in turn] for turn in GAME]
    if deck == "printed":
        script = Script(seed=6, deck=deck, hands=hands, war="below", pace=1.45, linger=1.9)
        return Film(script, faces=our_faces(dpi=130), table=_felt())
    script = Script(seed=37, hands=hands, war="below", pace=1.45, linger=1.9)
    source = next(path for path in training_kit().decks if path.name == CC0_DECK)
    return Film(script, faces=_published_faces(source), back=_back(), table=_boards())


def _published_faces(source: Path) -> Faces:
    return {
        rank: [cut_out(published_deck.face(source, rank, suit), 14) for suit in range(4)]
        for rank in STANDARD[:12]
    }


def _back() -> np.ndarray:
    card = blank(250, 350, (252, 252, 252))
    card[15:-15, 15:-15] = (125, 75, 35)
    cv2.rectangle(card, (26, 26), (223, 323), (235, 215, 190), 2)
    for y in range(55, 310, 40):
        for x in range(55, 210, 35):
            diamond = np.array([(x, y - 14), (x + 11, y), (x, y + 14), (x - 11, y)])
            cv2.fillPoly(card, [diamond], (190, 140, 90), cv2.LINE_AA)
    return cut_out(card, 14)


def _boards() -> np.ndarray:
    rng = np.random.default_rng(2)
    boards = []
    for _ in range(4):
        rings = np.sin(clouds(rng, 1280, 180, 3, 4) * 9)
        light = rng.uniform(0.95, 1.05) + 0.025 * rings + 0.025 * clouds(rng, 1280, 180, 10, 70)
        light[:2] *= 0.7
        boards.append(shaded(blank(1280, 180, (105, 160, 208)), light))
    return np.roll(np.vstack(boards), 70, axis=0)


def _felt() -> np.ndarray:
    rng = np.random.default_rng(2)
    light = 1 + 0.015 * clouds(rng, 1280, 720, 6) + 0.02 * clouds(rng, 1280, 720, 320, 180)
    return shaded(blank(1280, 720, (128, 128, 48)), light)


def main() -> None:
    for deck in ("standard", "printed"):
        film = demo_film(deck)
        encode(film.frames(), film_path(deck), film.script.size, film.script.fps, small=True)
        print(film_path(deck), f"{film.seconds:.0f} s, {film_path(deck).stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    main()

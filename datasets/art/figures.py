"""Pictures for court cards and jokers."""

import cv2
import numpy as np

from datasets.art import published_deck
from datasets.art.kit import Kit
from datasets.art.paint import Rng, blank, pick

WIDTH, HEIGHT = 170, 280
INKS = [(40, 35, 205), (40, 190, 240), (150, 70, 30), (25, 25, 25), (255, 255, 255)]
BLACK, GOLD, SKIN = INKS[3], INKS[1], (215, 232, 252)


def joker_figure(rng: Rng, kit: Kit) -> np.ndarray:
    decks = [deck for deck in kit.decks if published_deck.picture(deck, "JOKER-0") is not None]
    if not decks:
        return drawn_figure(rng, "JOKER")
    return published_deck.face(pick(rng, decks), "JOKER", int(rng.integers(2)))[30:-30, 45:-45]


def drawn_figure(rng: Rng, rank: str) -> np.ndarray:
    """A two-headed figure in a patchwork robe."""
    figure = blank(WIDTH, HEIGHT, (255, 255, 255))
    robe = blank(WIDTH, HEIGHT, pick(rng, INKS[:3]))
    for _ in range(16):
        corners = rng.integers((-30, 50), (WIDTH + 30, 190), (3, 2)).astype(np.int32)
        cv2.fillPoly(robe, [corners], pick(rng, INKS), cv2.LINE_AA)
        cv2.polylines(robe, [corners], True, pick(rng, INKS), 2, cv2.LINE_AA)
    shoulders = cv2.ellipse(np.zeros((HEIGHT, WIDTH), np.uint8), (85, 140), (88, 62), 0, 0, 360, 1, -1)
    figure[shoulders > 0] = robe[shoulders > 0]
    hair = 36 if rank == "Q" else 26
    cv2.ellipse(figure, (85, 58), (31, hair), 0, 0, 360, pick(rng, INKS[1:4]), -1, cv2.LINE_AA)
    for ink, thickness in ((SKIN, -1), (BLACK, 1)):
        cv2.ellipse(figure, (85, 58), (21, 27), 0, 0, 360, ink, thickness, cv2.LINE_AA)
    for x in (77, 93):
        cv2.circle(figure, (x, 53), 2, BLACK, -1, cv2.LINE_AA)
    if rank == "K":
        cv2.ellipse(figure, (85, 72), (19, 22), 0, 0, 180, (120, 120, 120), -1, cv2.LINE_AA)
    cv2.ellipse(figure, (85, 66), (8, 5), 0, 10, 170, INKS[0], 2, cv2.LINE_AA)
    crown = [(62, 38), (56, 8), (73, 24), (85, 4), (97, 24), (114, 8), (108, 38)]
    cap = [(62, 38), (52, 16), (118, 16), (108, 38)]
    hat = np.array(cap if rank == "J" else crown, np.int32)
    cv2.fillPoly(figure, [hat], GOLD if rank in ("Q", "K") else INKS[0], cv2.LINE_AA)
    if rank != "JOKER":
        figure[HEIGHT // 2 :] = figure[: HEIGHT // 2][::-1, ::-1]
    return figure

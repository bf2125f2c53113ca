"""What shops sell for learning numbers: flash cards and tiles."""

import cv2
import numpy as np

from datasets.art.backs import back_design
from datasets.art.card_art import CardArt, cut_out
from datasets.art.kit import Kit
from datasets.art.numerals import HEIGHT, Numerals
from datasets.art.paint import (
    Colour,
    Rng,
    any_colour,
    blank,
    clouds,
    colour,
    lettering,
    paper_colour,
    pick,
    shaded,
    sized,
    stamp,
    write,
)
from datasets.art.suits import suit_sign
from datasets.art.table_top import wood

Box = tuple[float, float, float, float]  # middle x, middle y, width and height, in pixels
WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
_CORNERS = {
    "top left": [(0, 0)],
    "top": [(0, 0), (1, 0)],
    "two": [(0, 0), (1, 1)],
    "four": [*np.ndindex(2, 2)],
}


def ground_and_ink(rng: Rng) -> tuple[Colour, Colour]:
    strong, white = any_colour(rng, (150, 255), (60, 215)), paper_colour(rng)
    black, pastel = colour(*[rng.uniform(10, 50)] * 3), any_colour(rng, (30, 130), (215, 255))
    deep = any_colour(rng, (170, 255), (50, 190))
    pairs = [(white, strong), (white, black), (pastel, black), (pastel, deep), (deep, white), (black, pastel)]
    return pick(rng, [*pairs, (white, strong), (any_colour(rng, (130, 255), (200, 255)), black)])


def draw_counters(card: np.ndarray, rng: Rng, count: int, box: Box, ink: Colour) -> None:
    """In a ten-frame, in rows, or as small pictures."""
    framed = rng.random() < 0.5
    columns = 5 if framed else int(np.ceil(max(count, 1) ** 0.5)) + int(rng.integers(2))
    rows = (2 if count <= 10 else 4) if framed else max(1, -(-count // columns))
    step = min(box[2] / columns, box[3] / rows, 70)
    dot = cv2.circle(np.zeros((64, 64), np.uint8), (32, 32), 31, 255, -1)
    counter = sized(pick(rng, [dot, dot, suit_sign(int(rng.integers(4)), 3)]), 0.72 * step, 0.72 * step)
    for place, (row, column) in enumerate(np.ndindex(rows, columns)):
        x, y = box[0] + (column - (columns - 1) / 2) * step, box[1] + (row - (rows - 1) / 2) * step
        if framed:
            cv2.rectangle(card, (int(x - step / 2), int(y - step / 2), int(step + 1), int(step + 1)), ink, 2)
        if place < count:
            stamp(card, counter, x, y, ink)


class FlashDesign:
    """A numeral with corner copies, or with its word, dots or ten-frame above, below or beside it."""

    def __init__(self, rng: Rng, kit: Kit, extra: str | None = None) -> None:
        self.kit, self.seed = kit, int(rng.integers(2**31))
        self.extra = extra or pick(rng, ["none", "none", "word", "below", "below", "above", "beside"])
        wide = self.extra == "beside"
        self.width = round(HEIGHT * (rng.uniform(1.2, 1.5) if wide else rng.uniform(0.62, 0.9)))
        self.colours = [ground_and_ink(rng) for _ in range(4)]
        size = rng.uniform(0.35, 0.68) if self.extra in ("none", "beside") else rng.uniform(0.27, 0.44)
        self.numerals = Numerals(rng, kit, HEIGHT * size, self.width * (0.42 if wide else 0.72), True)
        self.numerals.sign = pick(rng, ["underline"] * 3 + ["dot", None, None])
        away = rng.uniform(0.13, 0.42 - size / 2 if size < 0.5 else 0.14)
        self.place = {
            "none": (0.5, 0.5 + rng.normal(0, 0.015)),
            "word": (0.5, 0.5 - rng.uniform(0.1, 0.16)),
            "below": (0.5, 0.5 - max(away, 0.18)),
            "above": (0.5, 0.68),
            "beside": (pick(rng, [0.27, 0.73]), 0.5),
        }[self.extra]
        self.copies = pick(rng, [*_CORNERS, "two", ""]) if self.extra == "none" else ""
        self.copy_height, self.copies_turn = rng.uniform(26, 46), rng.random() < 0.8
        self.border, self.radius = pick(rng, [0, 0, 8, 14, 24]), int(rng.integers(0, 26))

    def face(self, rank: str, suit: int) -> CardArt:
        rng, (ground, ink) = np.random.default_rng([self.seed, suit]), self.colours[suit]
        card, (across, down) = blank(self.width, HEIGHT, ground), self.place
        if self.border:
            edging = pick(rng, [ink, paper_colour(rng), any_colour(rng)])
            cv2.rectangle(card, (0, 0), (self.width - 1, HEIGHT - 1), edging, self.border)
        mask, x, y = self.numerals.draw(rank)[0], across * self.width, down * HEIGHT
        stamp(card, mask, x, y, ink)
        scale = self.copy_height / self.numerals.height
        small = sized(mask, mask.shape[1] * scale, mask.shape[0] * scale)
        for right, low in _CORNERS.get(self.copies, []):
            inset_x, inset_y = 16 + small.shape[1] / 2, 16 + self.copy_height / 2
            copy = small[::-1, ::-1] if low and self.copies_turn else small
            stamp(card, copy, abs(right * self.width - inset_x), abs(low * HEIGHT - inset_y), ink)
        if self.extra == "word":
            word = lettering(self.numerals.font, WORDS.split()[int(rank)], 48)
            width = min(0.8 * self.width, 40 * word.shape[1] / word.shape[0])
            stamp(card, sized(word, width, width * word.shape[0] / word.shape[1]), x, 0.8 * HEIGHT, ink)
        elif self.extra != "none":
            box = {
                "below": (x, 0.77 * HEIGHT, 0.8 * self.width, 0.32 * HEIGHT),
                "above": (x, 0.24 * HEIGHT, 0.8 * self.width, 0.34 * HEIGHT),
                "beside": (self.width - x, y, 0.4 * self.width, 0.7 * HEIGHT),
            }[self.extra]
            draw_counters(card, rng, int(rank), box, pick(rng, [ink, any_colour(rng, (150, 255), (90, 230))]))
        upright = self.extra in ("word", "below", "above") or self.copies.startswith("top")
        return self.numerals.art(cut_out(card, self.radius), rank, x, y, upright)

    def back(self, _rank: str) -> CardArt:
        rng = np.random.default_rng(self.seed)
        design = back_design(rng, self.kit, self.width, HEIGHT, paper_colour(rng))
        return CardArt(cut_out(design, self.radius), "back")


class TileDesign:
    """Plastic or wood, with a bevel. On an oblong tile the numeral is mostly toward the top."""

    def __init__(self, rng: Rng, kit: Kit) -> None:
        oblong = rng.random() < 0.7
        self.width = round(HEIGHT * (rng.uniform(0.64, 0.82) if oblong else rng.uniform(0.92, 1.0)))
        white, cream = rng.uniform(205, 250), rng.uniform(0, 32)
        self.ground = blank(self.width, HEIGHT, colour(white - 2 * cream, white - 0.6 * cream, white))
        self.inks = [any_colour(rng, (170, 255), (110, 250)) for _ in range(3)] + [(35, 30, 30)]
        material = rng.random()
        if material < 0.12:
            self.ground = cv2.addWeighted(self.ground, 0.55, wood(rng, self.width, HEIGHT), 0.45, 0)
            self.inks = [any_colour(rng, (0, 255), (10, 90))] * 4
        elif material < 0.27:
            ground, ink = ground_and_ink(rng)
            self.ground, self.inks = blank(self.width, HEIGHT, ground), [ink] * 4
        high = oblong and rng.random() < 0.85
        self.y = HEIGHT * (rng.uniform(0.25, 0.39) if high else rng.normal(0.5, 0.012))
        size = rng.uniform(0.24, 0.38) if high else rng.uniform(0.35, 0.62)
        self.numerals = Numerals(rng, kit, HEIGHT * size, self.width * rng.uniform(0.55, 0.8), True)
        self.numerals.weight, self.numerals.one_size = pick(rng, [0, 3, 6, 9]), rng.random() < 0.3
        self.numerals.sign = pick(rng, ["underline", "dot"] + [None] * (4 if high else 1))
        self.radius = int(rng.integers(4, 30))
        if high and rng.random() < 0.7:
            self._add_trade_mark(rng, kit)
        self.ground = shaded(self.ground, self._relief(rng, dished=high and rng.random() < 0.6))

    def _add_trade_mark(self, rng: Rng, kit: Kit) -> None:
        x, y = self.width // 2, int(HEIGHT * rng.uniform(0.72, 0.85))
        shade = colour(*self.ground[y, x] * rng.uniform(0.6, 0.93))
        if rng.random() < 0.6:
            write(self.ground, rng, pick(rng, kit.fonts), x, y, rng.uniform(16, 34), shade)
        else:
            ink = pick(rng, [shade, pick(rng, self.inks)])
            cv2.circle(self.ground, (x, y), int(rng.integers(12, 30)), ink, pick(rng, [-1, 4]), cv2.LINE_AA)

    def _relief(self, rng: Rng, dished: bool) -> np.ndarray:
        """The light on it, from the slope of its surface. Each side of it may show."""
        depth = np.zeros((HEIGHT // 4, self.width // 4), np.float32)
        left, top, right, bottom = rng.integers(1, 6, 4).tolist()
        depth[top:-bottom, left:-right] = 1
        rim = 1 - rng.uniform(0, 0.25) * (1 - depth)
        if dished:
            cv2.circle(depth, (self.width // 8, int(self.y / 4)), int(self.width * 0.1), 0.6, -1)
        down, across = np.gradient(cv2.GaussianBlur(depth, (0, 0), rng.uniform(0.6, 1.6)))
        sheen = 0.02 * clouds(rng, *depth.shape[::-1], 3)
        return np.asarray(rim + rng.normal(0, 0.45) * down + rng.normal(0, 0.45) * across + sheen)

    def face(self, rank: str, suit: int) -> CardArt:
        tile, x = self.ground.copy(), self.width / 2
        stamp(tile, self.numerals.draw(rank)[0], x, self.y, self.inks[suit])
        return self.numerals.art(cut_out(tile, self.radius), rank, x, self.y, self.y < 0.4 * HEIGHT)

    def back(self, _rank: str) -> CardArt:
        return CardArt(cut_out(self.ground, self.radius), "back")

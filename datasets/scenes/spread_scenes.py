"""Scenes for measuring: a 720p table of cards that all lie in full view, as they do in play."""

from collections.abc import Sequence

import numpy as np

from datasets.art.card_art import CardArt
from datasets.art.kit import Kit
from datasets.art.paint import Rng
from datasets.scenes.scene import LabelledScene, SceneMaker
from datasets.scenes.stage import Spot, project

SIZE = (1280, 720)
GAP = 1.45  # card lengths between middles: room for any card to lie any way round


def spread_scene(
    rng: Rng, kit: Kit, cards: Sequence[CardArt], card_length: float, tilt: float, turn: float | None = None
) -> LabelledScene:
    """Lays as many of `cards` as fit, from the middle outward, each turned by `turn` degrees or at random."""
    maker = SceneMaker(rng, kit, SIZE, card_length, tilt)
    camera = maker.stage.camera
    places = sorted(
        ((x * GAP, y * GAP) for x in np.arange(-3.5, 4) for y in range(-2, 3)), key=lambda p: np.hypot(*p)
    )
    reach = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * GAP / 2
    in_view = [p for p in places if (np.abs(project(camera, reach + p) / SIZE - 0.5) < 0.5).all()]
    for art, (x, y) in zip(cards, in_view, strict=False):
        angle = rng.uniform(0, 360) if turn is None else turn + rng.normal(0, 3)
        maker.lay_card(art, Spot(x + rng.normal(0, 0.02), y + rng.normal(0, 0.02), angle))
    return maker.photograph()

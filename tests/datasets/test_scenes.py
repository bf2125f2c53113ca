import numpy as np

from datasets.art.kit import portable_kit
from datasets.art.standard_deck import Design
from datasets.scenes.messy_scenes import messy_scene
from datasets.scenes.scene import SceneMaker
from datasets.scenes.stage import Spot


def test_a_seed_always_gives_the_same_scene_and_another_seed_another():
    first, again, other = (messy_scene(np.random.default_rng(seed), portable_kit()) for seed in (5, 5, 6))
    assert first.jpeg == again.jpeg != other.jpeg


def test_labels_say_what_is_covered():
    rng = np.random.default_rng(0)
    design, maker = Design(rng, portable_kit()), SceneMaker(rng, portable_kit(), (512, 512), 200, tilt=0)
    design.four_indices = False
    maker.lay_card(design.face("8", 0), Spot(0, 0, 0))
    maker.lay_card(design.face("3", 0), Spot(0.25, 0.1, 0))
    under, over = maker.photograph().cards
    assert (under.rank, under.middle_on_top, [index.showing for index in under.indices]) == (
        "8",
        False,
        [1, 0],
    )
    assert (over.rank, over.middle_on_top, over.showing) == ("3", True, 1)

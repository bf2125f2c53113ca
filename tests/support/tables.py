"""Single pictures of a table, from the film generator."""

from functools import cache

import numpy as np

from datasets.art.our_cards import our_faces
from datasets.art.table_top import wood
from datasets.films import Film, Script


@cache
def one_turn(deck: str = "standard", seed: int = 0, tilt: float = 0) -> tuple[np.ndarray, list[np.ndarray]]:
    """7 and 4 on the left and 10 and 2 on the right of a wooden table, and their outlines from the left."""
    table = wood(np.random.default_rng(seed), 1280, 720)
    script = Script(seed=seed, deck=deck, tilt=tilt, hands=[[("7", "4"), ("10", "2")]])
    film = Film(script, faces=our_faces() if deck == "printed" else None, table=table)
    t = film.truth["turns"][0]["clear"]
    return film.picture(t), sorted((at for rank, at in film.cards(t) if rank), key=lambda at: at[:, 0].mean())

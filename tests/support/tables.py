"""Single pictures of a table, from the film generator."""

from functools import cache

import numpy as np

from datasets.films import Film, Script
from datasets.table_top import wood
from referee.printing import cards_pdf
from referee.ranks import PRINTED
from tests.support.pdfs import page_pictures
from tests.support.printed_deck import cut_out


@cache
def _our_cards() -> dict[str, list[np.ndarray]]:
    cards = cut_out(page_pictures(cards_pdf(), dpi=100)[0])
    return {number: [card] for number, card in zip(PRINTED, cards, strict=True)}


@cache
def one_turn(deck: str = "standard", seed: int = 0, tilt: float = 0) -> tuple[np.ndarray, list[np.ndarray]]:
    """7 and 4 on the left and 10 and 2 on the right of a wooden table, and their outlines from the left."""
    table = wood(np.random.default_rng(seed), 1280, 720)
    script = Script(seed=seed, deck=deck, tilt=tilt, hands=[[("7", "4"), ("10", "2")]])
    film = Film(script, faces=_our_cards() if deck == "printed" else None, table=table)
    t = film.truth["turns"][0]["clear"]
    return film.picture(t), sorted((at for rank, at in film.cards(t) if rank), key=lambda at: at[:, 0].mean())

"""Every style of deck that the networks are trained on, and how often each is drawn."""

from collections.abc import Callable
from functools import cache

from datasets.art.card_art import Deck
from datasets.art.handwriting import WrittenDesign
from datasets.art.kit import Kit
from datasets.art.paint import Rng
from datasets.art.printed_deck import printed_deck
from datasets.art.rare_decks import BigIndexDesign, black_deck, gold_deck
from datasets.art.shop_cards import FlashDesign, TileDesign
from datasets.art.standard_deck import standard_deck


def _big_index_deck(rng: Rng, kit: Kit) -> Deck:
    design = BigIndexDesign(rng, kit)
    return Deck(cache(design.face), lambda _rank: design.back())


def _number_deck(design: FlashDesign | TileDesign | WrittenDesign) -> Deck:
    return Deck(cache(design.face), cache(design.back))


DECK_STYLES: dict[str, Callable[[Rng, Kit], Deck]] = {
    "ordinary": standard_deck,
    "big-index": _big_index_deck,
    "black": lambda rng, kit: black_deck(rng, standard_deck(rng, kit)),
    "gold": lambda rng, kit: gold_deck(rng, standard_deck(rng, kit)),
    "home-printed": lambda rng, kit: printed_deck(rng, kit, underlined=rng.random() < 0.94),
    "bought": lambda rng, kit: printed_deck(rng, kit, bought=True, underlined=rng.random() < 0.94),
    "flash": lambda rng, kit: _number_deck(FlashDesign(rng, kit)),
    "tiles": lambda rng, kit: _number_deck(TileDesign(rng, kit)),
    "hand-written": lambda rng, kit: _number_deck(WrittenDesign(rng, kit)),
}
# For each kind of deck, a style is listed as often as it should be drawn.
USUAL = {"standard": ["ordinary"], "printed": ["home-printed"] * 7 + ["bought"] * 3}
UNUSUAL = {
    "standard": ["big-index"] * 3 + ["black"] * 2 + ["gold"] + ["ordinary"] * 3,
    "printed": ["flash"] * 3 + ["tiles"] * 3 + ["hand-written"] * 4 + ["bought"],
}

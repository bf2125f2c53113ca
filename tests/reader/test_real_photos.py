"""The floors on real photos. The exact readings are in models/results."""

import json
from collections import Counter

import cv2
import pytest

from referee.reader.reader import CardReader
from tests.support.shared import shared_data


def tally(folder, deck):
    reader, total = CardReader(deck), Counter()
    for listing in shared_data(folder).rglob("labels.jsonl"):
        for label in map(json.loads, listing.read_text().splitlines()):
            cards = reader.read(cv2.imread(str(listing.parent / label["file"]))).cards
            read, due = Counter(card.rank for card in cards if card.rank), Counter(label["ranks"])
            optional = Counter(label.get("optional", []))
            false = max(0, (read - due - optional).total() - optional["?"])
            total.update(due=due.total(), found=(read & due).total(), false=false)
    return total


@pytest.mark.parametrize(
    ("folder", "deck", "recall", "precision"),
    [("photos", "standard", 0.98, 0.997), ("number-cards", "printed", 0.9, 1)],
)
def test_real_cards_are_read(folder, deck, recall, precision):
    total = tally(folder, deck)
    assert total["found"] / total["due"] >= recall
    assert total["found"] / (total["found"] + total["false"]) >= precision


@pytest.mark.parametrize("deck", ["standard", "printed"])
def test_nothing_is_named_on_tables_without_cards(deck):
    assert tally("no-cards", deck)["false"] == 0

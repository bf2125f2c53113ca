"""Writes what the shipped reader makes of each labelled photo, so that a new model shows as a diff.

`python -m models.training.photo_results DATA`, where DATA holds photos/, number-cards/ and no-cards/.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import cv2

from referee.reader.reader import CardReader

RESULTS = Path(__file__).parent.parent / "results"
DECKS = {"photos": ["standard"], "number-cards": ["printed"], "no-cards": ["standard", "printed"]}


def lines(folder: Path, deck: str) -> Iterator[str]:
    reader = CardReader(deck)
    for listing in sorted(folder.rglob("labels.jsonl")):
        for label in map(json.loads, listing.read_text().splitlines()):
            cards = reader.read(cv2.imread(str(listing.parent / label["file"]))).cards  # type: ignore[arg-type, unused-ignore]
            read, due = Counter(card.rank for card in cards if card.rank), Counter(label["ranks"])
            columns = (" ".join(sorted(ranks.elements())) or "-" for ranks in (read, due - read, read - due))
            yield "\t".join([f"{listing.parent.name}/{label['file']}", deck, *columns])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    for name, decks in DECKS.items():
        rows = [
            "photo\tdeck\tread\tmissed\toptional or false",
            *(row for d in decks for row in lines(data / name, d)),
        ]
        (RESULTS / f"{name}.tsv").write_text("\n".join(rows) + "\n")


if __name__ == "__main__":
    main()

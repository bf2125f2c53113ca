"""`referee read`: name the face-up cards in photos."""

import argparse
import json
import os
from pathlib import Path
from typing import Any

from referee.cli.options import add_deck_option
from referee.cli.settings import settings_from
from referee.errors import RefereeError
from referee.io.drawing import annotate, card_marks
from referee.io.photos import find_photos, save_photo
from referee.messages.phrase import Phrase, series
from referee.runtime.photo import PhotoReader, empty_record
from referee.storage import refuse_to_overwrite
from referee.ui.console import as_text, say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("images", nargs="+", metavar="IMAGE", help="photos, or folders of them")
    add_deck_option(parser)
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each photo")
    parser.add_argument("--out", type=Path, metavar="FOLDER", help="write each photo with its cards drawn on")


def run(args: argparse.Namespace) -> int:
    settings, files = settings_from(args), find_photos(args.images)
    copies = _places_for_copies(files, args.out) if args.out else {}
    reader, status, advice = PhotoReader(settings.deck), 0, set[str | None]()
    for file in files:
        try:
            reading = reader.read(file)
        except RefereeError as error:
            status = 1
            say(Phrase("terminal.failure", why=error.phrase))
            if args.json:
                print(json.dumps(empty_record(file) | {"error": str(error)}), flush=True)
            continue
        print(json.dumps(reading.record) if args.json else as_text(_line(reading.record)), flush=True)
        advice.add(reading.advice)
        if args.out:
            save_photo(copies[file], annotate(reading.image, card_marks(reading.face_up)))
    for kind in sorted(filter(None, advice), reverse=True):
        say(Phrase(f"photo.read.{kind}", deck=settings.other_deck))
    return status


def _line(record: dict[str, Any]) -> Phrase:
    found: list[str | Phrase] = [card["rank"] for card in record["cards"]]
    if record["strays"]:
        found.append(Phrase("photo.read.strays", numbers=series(card["rank"] for card in record["strays"])))
    found += [Phrase(f"photo.read.{k}", count=len(record[k])) for k in ("unsure", "unreadable") if record[k]]
    said = " ".join(map(as_text, found)) or Phrase("photo.read.none")
    return Phrase("photo.read.line", name=record["file"], found=said)


def _places_for_copies(files: list[str], folder: Path) -> dict[str, Path]:
    """A different place for each photo's copy, though two photos may share a name."""
    places: dict[str, Path] = {}
    taken: set[str] = set()
    for file in dict.fromkeys(files):
        path = Path(file)
        suffix = path.suffix if path.suffix.lower() in (".jpg", ".jpeg", ".png") else ".jpg"
        name, count = path.stem + suffix, 1
        while name.casefold() in taken:
            name = f"{path.stem}-{(count := count + 1)}{suffix}"
        taken.add(name.casefold())
        places[file] = folder / name
        if os.path.lexists(places[file]):
            refuse_to_overwrite(places[file], *map(Path, files))
    return places

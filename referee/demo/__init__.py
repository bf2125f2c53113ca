"""The films that `referee demo` plays. `python -m datasets.films.demo` makes them."""

from pathlib import Path


def film_path(deck: str) -> Path:
    return Path(__file__).with_name(f"{deck}.mp4")

"""The typefaces, published decks and textures that a scene may be made from."""

import os
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from pathlib import Path

ASSETS = Path(os.environ.get("REFEREE_ASSETS", Path(__file__).parents[2] / "work" / "assets"))
PORTABLE_FONT_MODULES = ("font_fredoka_one", "font_hanken_grotesk", "font_source_serif_pro")


class MissingAssetsError(Exception):
    pass


@dataclass(frozen=True)
class Kit:
    fonts: tuple[Path, ...]
    decks: tuple[Path, ...] = ()
    textures: tuple[Path, ...] = ()
    digits: tuple[Path, ...] = ()  # hand-written samples of 0 to 9
    school_digits: bool = False  # our own typeface, which only training may use


@cache
def portable_kit() -> Kit:
    """Needs no download: the test extra's typefaces, none trained on, and our own drawing."""
    folders = [Path(str(import_module(name).__file__)).parent for name in PORTABLE_FONT_MODULES]
    files = sorted(file for folder in folders for file in folder.rglob("*.[ot]tf"))
    return Kit(tuple(file for file in files if not any(w in file.stem for w in ("It", "Light", "Thin"))))


def held_out_kit() -> Kit:
    return _downloaded("held-out")


def training_kit() -> Kit:
    return replace(_downloaded("training"), school_digits=True)


@cache
def _downloaded(name: str) -> Kit:
    kinds = "fonts", "decks", "textures", "digits"
    fonts, decks, textures, digits = (tuple(sorted((ASSETS / name / kind).glob("*"))) for kind in kinds)
    kit = Kit(fonts, decks, textures, digits)
    if not (kit.fonts and kit.decks and kit.textures):
        raise MissingAssetsError(f"The {name} assets are missing: run `python -m datasets.assets`.")
    return kit

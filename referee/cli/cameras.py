"""`referee cameras`: list what is attached."""

import argparse

from referee.io import webcams
from referee.text import ENGLISH


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def run(args: argparse.Namespace) -> None:
    cameras = webcams.list_webcams()
    advice = ENGLISH("camera.choose", number=cameras[-1].number) if cameras else ENGLISH("camera.none")
    print(*cameras, advice, sep="\n")

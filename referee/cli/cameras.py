"""`referee cameras`: list what is attached."""

import argparse

from referee.io import webcams
from referee.text import ENGLISH


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def run(args: argparse.Namespace) -> None:
    cameras = webcams.list_webcams()
    working = [camera.number for camera in cameras if camera.size]
    advice = [ENGLISH("camera.choose", number=working[-1])] if working else []
    if len(working) < len(cameras):
        advice.append(ENGLISH("camera.browser"))
    print(*cameras, *advice or [ENGLISH("camera.none")], sep="\n")

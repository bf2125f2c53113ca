"""`referee cameras`: list what is attached."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def run(args: argparse.Namespace) -> int:
    from referee.io.webcams import list_webcams

    cameras = list_webcams()
    for camera in cameras:
        print(camera)
    if cameras:
        print(f"Choose one by its number: referee --camera {cameras[-1].number}")
    else:
        print(
            "No camera is attached. Plug one in, or use a phone's camera app: referee --camera http://ADDRESS"
        )
    return 0

"""`referee doctor`: what works and what does not, in a form to paste into a bug report."""

import argparse

from referee.diagnosis import examine


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--camera", metavar="N|URL", help="the camera to try (default: the first that works)")


def run(args: argparse.Namespace) -> int:
    status = 0
    for finding in examine(args.camera):
        print(f"{finding.verdict:6}{finding.topic:10}{finding.text}", flush=True)
        status |= finding.verdict == "FAULT"
    return status

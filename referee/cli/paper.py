"""The flag that every command with a PDF shares."""

import argparse


def add_paper_option(parser: argparse.ArgumentParser) -> None:
    about = "the PDF's page size (default: any, which prints uncropped on both A4 and Letter)"
    parser.add_argument("--paper", type=str.lower, choices=("any", "a4", "letter"), default="any", help=about)

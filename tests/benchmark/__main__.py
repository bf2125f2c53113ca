"""Measures speed and memory, each beside its baseline, and prints a Markdown table.

Exits 1 if a floor is missed or a measurement fails.
"""

import argparse
import importlib
import os
import sys
import tempfile
import traceback
from collections.abc import Iterator
from pathlib import Path

from referee.cli.doctor import describe_machine
from referee.io.opencv import load_opencv
from referee.storage import HOME_VARIABLE
from tests.benchmark.figure import Figure, Skipped

NAMES = sorted(path.stem for path in Path(__file__).with_name("figures").glob("[a-z]*.py"))


def main() -> int:
    parser = argparse.ArgumentParser(prog="python run.py benchmark", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"only these: {', '.join(NAMES)}")
    names = parser.parse_args().names or NAMES
    if unknown := set(names) - set(NAMES):
        parser.error(f"there is no {', '.join(sorted(unknown))}; choose from {', '.join(NAMES)}")
    load_opencv()
    print(f"{describe_machine()}\n")
    print_row("Figure", "Measured", "Beside", "Floor", "Goal", "")
    print_row(*["---"] * 6)
    with tempfile.TemporaryDirectory() as home:
        os.environ.update({HOME_VARIABLE: home, "ORT_DISABLE_TELEMETRY": "1"})  # for the bare imports
        verdicts = [verdict for name in names for verdict in report(name)]
    return int("MISSED" in verdicts or "FAILED" in verdicts)


def report(name: str) -> Iterator[str]:
    try:
        figure: Figure
        for figure in importlib.import_module(f"tests.benchmark.figures.{name}").measure():
            value, floor, goal = (amount(n, figure.unit) for n in (figure.value, figure.floor, figure.goal))
            print_row(figure.name, value, figure.baseline, floor, goal, figure.verdict)
            yield figure.verdict
    except Skipped as why:
        print_row(name, "", str(why), "", "", "skipped")
    except Exception:
        traceback.print_exc()
        print_row(name, "", "", "", "", "FAILED")
        yield "FAILED"


def amount(number: float | None, unit: str) -> str:
    if number is None:
        return ""
    digits = f"{number:.0f}" if abs(number) >= 100 else f"{round(number, 3):.3g}"
    return digits + (unit if unit in ("%", "×", "") else f" {unit}")


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    sys.exit(main())

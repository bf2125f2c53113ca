"""`referee report`: which facts to practise, in the terminal or as a file."""

import argparse
import json
from pathlib import Path

from referee.cli.paper import add_paper_option
from referee.errors import UsageError
from referee.text import ENGLISH
from referee.ui.console import as_text, say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "name", nargs="*", metavar="NAME", help="one child (default: the last game, and everybody)"
    )
    parser.add_argument(
        "--out", type=Path, metavar="FILE", help="write a .csv spreadsheet or a .pdf to print"
    )
    parser.add_argument(
        "--data", type=Path, metavar="FOLDER", help="read the journals in and below this folder"
    )
    add_paper_option(parser)
    parser.add_argument("--json", action="store_true", help="print the report as one line of JSON")


def run(args: argparse.Namespace) -> int:
    from referee.report import child_report, class_report, facts_csv, load_records
    from referee.report.text import child_lines, class_lines
    from referee.storage import save_atomically

    kind = args.out and args.out.suffix.lower()
    if kind not in (None, ".csv", ".pdf"):
        raise UsageError(f"Cannot tell what kind of file {args.out} should be: end its name in .csv or .pdf.")
    name = " ".join(args.name) or None
    records = load_records(args.data)
    for fault in records.skipped:
        say(ENGLISH.say(fault))

    if kind == ".csv":
        save_atomically(args.out, facts_csv(records, name))
    elif kind == ".pdf":
        from referee.report.pdfs import child_pdf, class_pdf

        save_atomically(
            args.out, child_pdf(records, name, args.paper) if name else class_pdf(records, args.paper)
        )

    report = child_report(records, name) if name else class_report(records)
    if args.out:
        say(f"Wrote {args.out}." if records.games else f"Wrote {args.out}. {report['note']}")
    if args.json:
        print(json.dumps(report))
    elif not args.out:
        for line in child_lines(report) if name else class_lines(report):
            print(as_text(line))
    return 0

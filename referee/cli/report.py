"""`referee report`: which facts to practise, in the terminal or as a file."""

import argparse
import gc
import json
from pathlib import Path

from referee.cli.options import add_paper_option
from referee.errors import UsageError
from referee.messages.phrase import Phrase, sentences, verbatim
from referee.messages.settings import flag
from referee.report import Records, answers_csv, child_report, class_report, facts_csv, load_records
from referee.report.text import child_lines, class_lines
from referee.storage import save_atomically
from referee.ui.console import as_text, say
from referee.ui.language import words


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("name", nargs="*", metavar="NAME", help="one child (default: the last game, and everybody)")
    add("--out", type=Path, metavar="FILE", help="write a .csv spreadsheet or a .pdf to print")
    add("--send-home", action="store_true", help="with a .pdf: a dated page for each child's parents")
    add("--each-answer", action="store_true", help="with a .csv: a row for each answer, not for each fact")
    add("--data", type=Path, metavar="FOLDER", help="read the journals in and below this folder")
    add_paper_option(parser)
    add("--json", action="store_true", help="print the report as one line of JSON")


def run(args: argparse.Namespace) -> None:
    if (kind := args.out and args.out.suffix.lower()) not in (None, ".csv", ".pdf"):
        raise UsageError(Phrase("report.terminal.bad_suffix", file=args.out))
    for option, needed in (("send_home", ".pdf"), ("each_answer", ".csv")):
        if getattr(args, option) and kind != needed:
            raise UsageError(Phrase("report.terminal.needs_out", flag=flag(option), suffix=needed))
    name, records = " ".join(args.name) or None, _load(args.data)
    for fault in records.skipped:
        say(fault)
    report = child_report(records, name, words()) if name else class_report(records, words())
    if args.out:
        spreadsheet = answers_csv if args.each_answer else facts_csv
        save_atomically(args.out, spreadsheet(records, name) if kind == ".csv" else _pdf(records, name, args))
        why_empty = None if records.games or records.children else verbatim(report["note"])
        say(sentences(Phrase("printing.terminal.wrote", file=args.out), why_empty))
    if args.json:
        print(json.dumps(report))
    elif not args.out:
        print(*map(as_text, (child_lines if name else class_lines)(report, words())), sep="\n")


def _load(folder: Path | None) -> Records:
    """It makes no cycles and lives until the end, so the collector need never walk it."""
    gc.disable()
    try:
        return load_records(folder)
    finally:
        gc.freeze()
        gc.enable()


def _pdf(records: Records, name: str | None, args: argparse.Namespace) -> bytes:
    from referee.report.pdfs import child_pdf, class_pdf, home_pdf

    if args.send_home:
        return home_pdf(records, name, args.paper, words())
    return child_pdf(records, name, args.paper, words()) if name else class_pdf(records, args.paper, words())

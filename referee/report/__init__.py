"""The facts that each child has practised, from journals. `pdfs` puts the same reports on paper."""

from referee.report.records import Records, load_records
from referee.report.spreadsheet import answers_csv, facts_csv
from referee.report.summaries import child_report, class_report, game_report

__all__ = [
    "Records",
    "answers_csv",
    "child_report",
    "class_report",
    "facts_csv",
    "game_report",
    "load_records",
]

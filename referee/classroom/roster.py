"""Reads a list of pupils: a name a line, a comma list, or a CSV from a spreadsheet or a school's system."""

import csv
import io
import re
import unicodedata

from charset_normalizer import from_bytes

from referee.errors import refusal
from referee.score.names import name_key, tidy_name, tidy_names

MOST_PUPILS = 200
_WHO = r"(student|pupil|child|learner)s?"
# Headings by preference, without spaces, punctuation or what is in brackets.
_FIRST = (
    rf"({_WHO})?(preferred|chosen)(first|fore)?name|knownas|nickname",
    rf"({_WHO}|legal)?(first|given|fore|christian)(name)?|prénom|vorname|voornaam",
)
_LAST = (rf"({_WHO}|legal)?(last|family|sur)(name)?|nom|apellidos?|nachname|achternaam",)
_WHOLE = (rf"({_WHO}|full)(full)?name|names?(of{_WHO})?|nombre|naam", rf"{_WHO}|children|élèves?|alumn[oa]s?")
# A label, a list's number or bullet, a school's number, an e-mail address, and a date in brackets.
_NO_PART_OF_A_NAME = re.compile(r"^[^:]*:|^\s*(\d+[.)]|\d+\s|[-*•])|\S*\d{3}\S*|\S+@\S+|\([^)]*\d[^)]*\)")
_TITLE = re.compile(
    r"\b(class|year|grade|form|room|period|group|register|roster|list)\b|^\d+\s?\w$", re.IGNORECASE
)
_DATE = re.compile(r"\d+\W+\w+\W+\d{2,4}")
_SAMPLE_ROWS = 12  # a header is looked for this far down


def roster_text(file: bytes) -> str:
    best = from_bytes(file, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if best is None or "\0" in str(best) or file.startswith(b"PK\3\4"):
        raise refusal("roster.not_text")
    return str(best)


def read_roster(text: str) -> list[str]:
    rows = _rows(text)
    headers = {at: columns for at, row in enumerate(rows[:_SAMPLE_ROWS]) if (columns := _name_columns(row))}
    # Titles and notes may have such words too. The header is the fullest, and the first of those.
    at = max(headers, key=lambda at: (len(headers[at]), len(rows[at])), default=None)
    found = _without_header(rows) if at is None else _under_header(rows[at:], headers[at])
    names = list(tidy_names([_given_name_first(name) for name in found]))
    if rows and not names:
        raise refusal("roster.no_names")
    if len(names) > MOST_PUPILS:
        raise refusal("roster.too_many", most=MOST_PUPILS)
    keys = [*map(name_key, names)]
    if twice := [name for at, name in enumerate(names) if keys[at] in keys[:at]]:
        raise refusal("roster.twice", name=twice[0])
    return names


def _rows(text: str) -> list[list[str]]:
    text = re.sub(r"\Asep=.\s*\n", "", text.lstrip("\ufeff"))
    text = re.sub("[\uff0c\u3001\u060c]", ",", unicodedata.normalize("NFC", text))  # other scripts' commas
    lines = [re.sub(r'"[^"]*"', "", line) for line in text.splitlines()]
    separator = max("\t;|,", key=lambda mark: sum(mark in line for line in lines))
    try:
        table = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
        rows = [[tidy_name(cell) for cell in row] for row in table]
    except csv.Error:
        raise refusal("roster.not_text") from None
    return [row for row in rows if any(row)]


def _name_columns(row: list[str]) -> list[list[int]]:
    """For each part of a name, the columns that may hold it, the best first. Empty unless it is a header."""
    headings = [re.sub(r"\(.*\)|[^\w:]|_", "", cell.casefold()) for cell in row]

    def columns(patterns: tuple[str, ...]) -> list[int]:
        return [n for pattern in patterns for n, word in enumerate(headings) if re.fullmatch(pattern, word)]

    first, last, whole = columns(_FIRST), columns(_LAST), columns(_WHOLE)
    if "vorname" in headings:  # beside which "Name" is the surname
        last = last or whole
    return [part for part in ([first or whole, last] if last else [whole or first]) if part]


def _under_header(rows: list[list[str]], parts: list[list[int]]) -> list[str]:
    header, *body = rows
    body = [row for row in body if row != header]  # it may be repeated on each page
    if len(header) == 1:
        pairs = all(len(row) == 2 for row in body)  # "King, Ada", without quotes
        return _without_header([[", ".join(row)] for row in body] if pairs else body)

    def name_in(row: list[str]) -> str:
        cells = ([name for n in part if n < len(row) and (name := _name_in(row[n]))] for part in parts)
        return " ".join(found[0] for found in cells if found)

    return [*filter(None, map(name_in, body))]


def _without_header(rows: list[list[str]]) -> list[str]:
    names = [found for row in rows if (found := [*filter(None, map(_name_in, row))])]
    if len(names) > 1 and _TITLE.search(names[0][0]):
        del names[0]
    # A comma list may run on, each line but the last ending in a comma. Other rows may be a table's.
    runs_on = bool(rows) and all(row[-1] == "" for row in rows[:-1]) and rows[-1][-1] != ""
    if len(wide := [row for row in names if len(row) > 1]) > 1 and not runs_on:
        raise refusal("roster.columns", row=", ".join(wide[0])[:60])
    if names and len(names[-1]) > 1:
        names[-1][-1:] = filter(None, re.split(r"(?:^|\s)(?:and|&)\s", names[-1][-1]))
    return [name for row in names for name in row]


def _name_in(cell: str) -> str:
    """Empty for a cell that holds no name."""
    name = "" if _DATE.fullmatch(cell) else tidy_name(_NO_PART_OF_A_NAME.sub("", cell))
    return name if any(map(str.isalpha, name)) else ""


def _given_name_first(name: str) -> str:
    family, comma, given = name.partition(",")
    return f"{given.replace(',', '').strip()} {family.strip()}".strip() if comma else name

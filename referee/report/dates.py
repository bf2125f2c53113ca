"""Dates in the catalogue's words, since the computer's locale need not be the reader's language."""

from datetime import date

from referee.messages.phrase import Phrase


def long_date(day: date) -> Phrase:
    month = Phrase(f"report.month.{day.month}")
    return Phrase("report.date.long", count=day.day, month=month, year=day.year)


def short_date(day: date) -> Phrase:
    return Phrase("report.date.short", day=day.day, month=Phrase(f"report.short_month.{day.month}"))

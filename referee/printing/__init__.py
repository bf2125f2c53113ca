"""Cards, rules and the chart as vector PDFs. Each function returns the bytes of the file."""

from referee.printing.cards import cards_pdf
from referee.printing.chart import chart_pdf
from referee.printing.rules import rules_pdf

__all__ = ["cards_pdf", "chart_pdf", "rules_pdf"]

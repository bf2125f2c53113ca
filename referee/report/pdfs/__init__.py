"""The reports on paper. Each function returns the bytes of a PDF."""

from referee.report.pdfs.child_sheet import child_pdf
from referee.report.pdfs.class_sheet import class_pdf
from referee.report.pdfs.practice_sheet import practice_pdf

__all__ = ["child_pdf", "class_pdf", "practice_pdf"]

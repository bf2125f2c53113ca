"""The reports on paper. Each function returns the bytes of a PDF."""

from referee.report.pdfs.certificate import certificate_pdf
from referee.report.pdfs.child_sheet import child_pdf, home_pdf
from referee.report.pdfs.class_sheet import class_pdf
from referee.report.pdfs.practice_sheet import practice_pdf

__all__ = ["certificate_pdf", "child_pdf", "class_pdf", "home_pdf", "practice_pdf"]

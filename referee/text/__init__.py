"""Catalogues, and the one place that turns data into words."""

from referee.text.catalogue import ENGLISH, Catalogue

__all__ = ["ENGLISH", "Catalogue"]

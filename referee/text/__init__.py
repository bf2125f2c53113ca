"""Catalogues, and the one place that turns data into words."""

from referee.text.catalogue import ENGLISH, LANGUAGES, Catalogue, catalogue_of

__all__ = ["ENGLISH", "LANGUAGES", "Catalogue", "catalogue_of"]

"""Labelled photographs of tables with cards on them."""

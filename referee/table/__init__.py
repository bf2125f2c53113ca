"""Observations over time in, each seat's new hand out. Sees no pixels."""

"""Synthetic speech, for setting the thresholds of hearing and for measuring it."""

"""Runs the referee on generated material, and marks it."""

"""Runs the core: one queue and one loop for each table."""

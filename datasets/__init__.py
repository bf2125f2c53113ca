"""Seeded, labelled table scenes and filmed games. Never installed."""

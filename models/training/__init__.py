"""Training, export and evaluation. Never installed."""

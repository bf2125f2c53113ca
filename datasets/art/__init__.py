"""Flat pictures of cards and tables, and the assets that they are drawn from."""

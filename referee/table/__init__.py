"""Follows physical cards over time and finds each turn. Sees no pixels and knows no game."""

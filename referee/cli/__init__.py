"""A small file for each command."""

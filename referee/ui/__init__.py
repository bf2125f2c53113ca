"""The terminal and the table page."""

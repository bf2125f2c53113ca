"""The table page: a small server over a `Table`, and the static files that it serves.

Its routes are private. They change with the page.
"""

from referee.ui.page.server import serve

__all__ = ["serve"]

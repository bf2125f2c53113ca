"""The table page and the teacher's: a small server, and the static files that it serves.

Its routes are private. They change with the pages.
"""

from referee.ui.page.home import serve

__all__ = ["serve"]

"""The whole referee in a browser tab: the same Python and the same page, with a worker for the server."""

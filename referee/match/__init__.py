"""The one loop, its events, corrections and the journal."""

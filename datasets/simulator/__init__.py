"""A seeded simulator of messy play. It makes observations, with no pixels, for testing `referee.table`."""

"""A picture in, the cards in it out. Knows no game."""

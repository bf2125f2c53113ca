"""The ranks of each kind of deck, spelled as they are in events and stored files."""

STANDARD = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "JOKER")
PRINTED = tuple(str(number) for number in range(1, 13))
STRAYS = ("0", *(str(number) for number in range(13, 21)))  # on bought number cards, but in no game
RANKS = {"standard": STANDARD, "printed": PRINTED}
LETTERED = ("A", "J", "Q", "K", "JOKER")

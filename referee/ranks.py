"""The ranks of each kind of deck, spelled as they are in events and stored files."""

STANDARD = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "JOKER")
PRINTED = tuple(str(number) for number in range(1, 13))
RANKS = {"standard": STANDARD, "printed": PRINTED}
LETTERED = ("A", "J", "Q", "K", "JOKER")

"""What each network's outputs mean. Training uses the same names."""

from referee.ranks import PRINTED, STANDARD, STRAYS

NOTHING, BACK, UNREADABLE = "nothing", "back", "unreadable"
SIX_OR_NINE = "6 or 9"  # nothing on the card says which way up it is
NUMBERS = (*PRINTED, *STRAYS)
READ_RANKS = {"standard": STANDARD, "printed": NUMBERS}

# The index network names the glyph, since a V is a Jack in France and a Queen in the Netherlands.
FOREIGN_LETTERS = {"1": ("A",), "B": ("J",), "D": ("Q",), "H": ("K",), "R": ("K",), "V": ("J", "Q")}
INDEX_CLASSES = (*STANDARD, *FOREIGN_LETTERS, NOTHING)

FACE_CLASSES = (
    *(f"standard {rank}" for rank in STANDARD),
    *(f"printed {rank}" for rank in (*NUMBERS, SIX_OR_NINE)),
    BACK,
    UNREADABLE,
    NOTHING,
)
FACE_RANKS = {
    "standard": slice(0, len(STANDARD)),
    "printed": slice(len(STANDARD), FACE_CLASSES.index(BACK)),
}
CLASSES = {"index": INDEX_CLASSES, "face": FACE_CLASSES, "numeral": FACE_CLASSES}  # by network

MIRROR_TWINS = ("2", "5")  # of a printed deck
MIRRORED_SHARE = 0.15  # of training crops, which is the prior behind the "mirrored" output

# The finder's channels, for each cell of STRIDE by STRIDE pixels.
STRIDE = 8
INDEX_HEAT, MIDDLE_HEAT, SKIN_HEAT = 0, 1, 2
TO_INDEX = slice(3, 5)  # in cells
TO_MIDDLE = slice(5, 7)  # in units of the card's own radius
SHAPE = slice(7, 16)  # see outline_code.py
FINDER_CHANNELS = 16

"""The ways of answering a sum, as typed after --answers."""

ANSWER_MODES = ("show", "think", "aloud", "listen", "type")

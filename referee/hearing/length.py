"""How much speech a transcript stands for. The model can give one word for any length of sound."""

import re
from itertools import groupby

from referee.hearing.grammar import HESITATIONS
from referee.hearing.numbers import LARGEST, in_words

# Seconds of voice. They leave room for half speed, and for an "um" that the model left out.
_TO_SPARE = 1.25
_A_SYLLABLE = 0.5
_A_HESITATION = 1.0  # more, for it is drawn out


def syllables(transcript: str) -> int:
    """Near enough, for the words of a sum."""
    sounded = (re.sub(r"(?<=[kmnrv])e(s|ty|teen)?$", r"\1", word) for word in _words(transcript))
    return sum(max(1, len(re.findall("[aeiouy]+", word))) for word in sounded)


def longest_to_say(transcript: str) -> float:
    """In seconds of voice, without the pauses."""
    hesitations = sum(word in HESITATIONS.split("|") for word in _words(transcript))
    return _TO_SPARE + _A_SYLLABLE * syllables(transcript) + _A_HESITATION * hesitations


def _words(transcript: str) -> list[str]:
    """A word that is said again at once counts once: a tune on one syllable comes out as "10, 10, 10, 10"."""
    text = re.sub(r"\d+", lambda digits: f" {_spoken(digits[0])} ", transcript.lower())
    return [word for word, _ in groupby(re.findall(r"[a-z'’]+|[×*=+]", text))]


def _spoken(digits: str) -> str:
    """What is too large for an answer is a string of digits."""
    return " ".join(in_words(int(part)) for part in ([digits] if int(digits) <= LARGEST else digits))

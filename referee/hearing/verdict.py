"""When the odds are good enough to act on. The thresholds were set on synthetic voices."""

import math
from collections.abc import Collection
from typing import Literal, NamedTuple

from referee.hearing.length import longest_to_say, syllables
from referee.hearing.recogniser import HOPELESS, Odds

Finding = int | Literal["unclear", "unfinished", "nothing"]


class Bar(NamedTuple):
    """In nats."""

    lead: float  # over every other meaning
    score: float  # its own
    behind: float  # the free transcript, at most


RIGHT = Bar(lead=1.5, score=-6.0, behind=1.5)
# The more words, the more ways for the free transcript to spell one of them outside the grammar.
RIGHT_IN_A_PHRASE = Bar(lead=4.0, score=-6.0, behind=2.5)
A_PHRASE = 4  # syllables
ANOTHER = Bar(lead=2.5, score=-3.0, behind=0.5)
OVER_THE_ANSWER = 4.0  # telling a child who was right "I heard…" is the worse mistake
OVER_A_SOUND_ALIKE = 6.0  # "plenty" scores far better as "twenty" than as itself
AN_ATTEMPT = Bar(lead=0.0, score=-7.0, behind=2.5)  # anything less is other talk
LEAST_A_SECOND = -4.0  # a score that is fair for a whole sum is a guess for one word
LEAST_ALONE = -4.0  # for a number with no other word to bear it out, however long the sound
LEAST_OF_ONE_SYLLABLE = -2.0  # any cry is near one: "war" is heard as a doubtful "four"
A_BEGINNING = Bar(lead=0.0, score=-10.0, behind=4.0)


def judge(odds: Odds, seconds: float, voiced: float, answers: Collection[int]) -> Finding:
    """Of a sound that lasts `seconds`, `voiced` of them with a voice in it."""
    ranked = sorted(odds.meanings.items(), key=lambda item: item[1], reverse=True)
    (best, score), (_, second), *_ = *ranked, ("nothing", HOPELESS), ("nothing", HOPELESS)

    def clears(bar: Bar) -> bool:
        return score - second >= bar.lead and score >= bar.score and odds.free - score <= bar.behind

    if isinstance(best, str):
        return "unfinished" if best == "unfinished" and clears(A_BEGINNING) else "nothing"
    if not clears(AN_ATTEMPT) or score < LEAST_A_SECOND * seconds:
        return "nothing"
    if voiced > longest_to_say(words := odds.transcripts[best]):  # babble, singing or a drawn-out cry
        return "nothing"
    length = syllables(words)
    if length <= syllables(str(best)) and score < (LEAST_ALONE if length > 1 else LEAST_OF_ONE_SYLLABLE):
        return "unclear"
    if score - odds.meanings.get("sound-alike", -math.inf) < OVER_A_SOUND_ALIKE:
        return "unclear"
    if best in answers:
        return best if clears(RIGHT) or (length >= A_PHRASE and clears(RIGHT_IN_A_PHRASE)) else "unclear"
    is_apart = all(score - odds.meanings.get(answer, HOPELESS) >= OVER_THE_ANSWER for answer in answers)
    return best if clears(ANOTHER) and is_apart else "unclear"

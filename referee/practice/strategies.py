"""A way to work a sum out from easier ones. It stops short of the answer."""

from referee.messages.phrase import Phrase
from referee.messages.pupils import Factors

# Of two factors, the earlier one here has the easier trick.
_BY_TRICK = (1, 10, 2, 5, 11, 9, 4, 3, 6, 12, 7, 8)


def strategy(factors: Factors, operator: str) -> Phrase:
    if operator == "plus":
        return _adding(*sorted(factors, reverse=True))
    if len(factors) == 3:
        a, b, c = sorted(factors)
        return Phrase("practice.way.three", a=a, b=b, both=a * b, c=c)
    by, n = sorted(factors, key=_BY_TRICK.index)
    return Phrase(f"practice.way.times.{by}", n=n, double=2 * n, four=4 * n, five=5 * n, ten=10 * n)


def _adding(big: int, small: int) -> Phrase:
    if big < 10 < big + small:
        return Phrase("practice.way.make_ten", n=big, gap=10 - big, rest=big + small - 10)
    if small >= 10:
        return Phrase("practice.way.tens", a=big - 10, b=small - 10)
    return Phrase("practice.way.count_on", n=big, more=small)

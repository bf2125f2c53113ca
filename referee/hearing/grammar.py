"""What a child may say in answer to a sum, as an automaton that reads a transcript letter by letter.

The model may spell one answer in many ways, and cut each into tokens in many more. Letters cover them all.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import permutations
from typing import Literal, NamedTuple

from referee.hearing.numbers import LARGEST, NEAR_MISSES, plurals, spellings

Meaning = int | Literal["unfinished", "nothing", "sound-alike"]

HESITATIONS = "um|umm|om|uh|uhh|er|erm|em|hmm|hm|mm|ah|oh"
_LEADS = (
    "its|it is|is it|thats|that is|i think|i got|i have|i know|the answer is|mine is|maybe|so|okay|ok|well"
)
_LINKS = "is|are|r|equals|equal|is equal to|makes|make|gives|="
_MUMBLED = "or|our|a|so|as|has|his|on"  # "are", "is" and "um", between a sum and its answer
_CORRECTIONS = "no|nope|wait|sorry|i mean|actually|oops"
_TAILS = "i think|right|yes|yeah"
_OPERATORS = {"times": "times|time|x|×|*|by|multiplied by|timesed by|lots of", "plus": "plus|add|and|+"}
_SYMBOLS = "×*=+"
_WITH_NO_NUMBER: dict[str, Meaning] = {"start": "nothing", "alone": "nothing", "talk": "sound-alike"}


class _Wordings:
    """Texts, each of which ends where the next may begin. Those of numbers have a value."""

    def __init__(self, values: Mapping[str, int | None]) -> None:
        self.values, self._sorted = values, sorted(values)

    def go_on_from(self, text: str) -> bool:
        at = bisect_right(self._sorted, text)
        return at < len(self._sorted) and self._sorted[at].startswith(text)


class _Place(NamedTuple):
    node: str
    text: str = ""  # of the wording that is being read
    number: int | None = None  # the answer so far


Reading = frozenset[_Place]  # everywhere that a transcript may have led; empty if it is no answer


class Grammar:
    start: Reading = frozenset([_Place("start"), _Place("alone")])

    def __init__(self) -> None:
        self._edges: dict[str, list[tuple[_Wordings, str]]] = defaultdict(list)
        self.read = lru_cache(20_000)(self._read)
        self.add("start", HESITATIONS.split("|"), "start")
        self.add("opened", f"{HESITATIONS}|{_LINKS}|{_LEADS}|{_MUMBLED}".split("|"), "opened")
        self.allow_answer("opened")
        self.add("answered", _TAILS.split("|"), "answered")
        self._edges["answered"].append((_numbers(), "answered"))

    def add(self, node: str, texts: Iterable[str], target: str) -> None:
        ends = [f"{text} " for text in texts]
        # "7x8=56" has no spaces.
        ends += [end[:-1] for end in ends if end[-2] in f"0123456789{_SYMBOLS}" or end == "x "]
        self._edges[node].append((_Wordings(dict.fromkeys(ends)), target))

    def allow_answer(self, node: str) -> None:
        self._edges[node].append((_numbers(), "answered"))

    def meanings(self, reading: Reading) -> set[Meaning]:
        """If the transcript ends here."""
        ends = [place for place in self.read(reading, " ") if not place.text]
        # A bare "seven" may begin a sum, or be an answer. The listener waits to see which.
        numbers: set[Meaning] = {place.number for place in ends if place.number is not None}
        if numbers and all(place.node == "answered" or place.node.startswith("first") for place in ends):
            return numbers
        return numbers | {_WITH_NO_NUMBER.get(p.node, "unfinished") for p in ends if p.number is None}

    def _read(self, reading: Reading, piece: str) -> Reading:
        for letter in piece.lower().replace("'", "").replace("’", ""):
            letter = letter if letter.isalnum() or letter in _SYMBOLS else " "
            reading = frozenset(after for place in reading for after in self._after(place, letter))
        return reading

    def _after(self, place: _Place, letter: str) -> Iterable[_Place]:
        if letter == " " and place.text[-1:] in ("", " "):
            yield place
            return
        text = place.text + letter
        for wordings, target in self._edges[place.node]:
            if text in wordings.values:
                value = wordings.values[text]
                if value is None:
                    yield _Place(target, "", place.number if target == "answered" else None)
                elif place.number in (None, value):  # an answer may be repeated, but changed only with a "no"
                    yield _Place(target, "", value)
            if wordings.go_on_from(text):
                yield place._replace(text=text)


@lru_cache(8)
def answers_to(*sums: tuple[int, ...], operator: str = "times") -> Grammar:
    """The result alone or the whole sum, in either order, with hesitation and second thoughts."""
    grammar = Grammar()
    grammar.add("start", f"{_LEADS}|{_LINKS}|{_CORRECTIONS}".split("|"), "start")
    grammar.allow_answer("start")
    grammar.add("alone", NEAR_MISSES, "talk")  # after "it is", a number is far likelier
    grammar.add("answered", HESITATIONS.split("|"), "wavering")
    for node in ("answered", "wavering", "opened"):
        grammar.add(node, _CORRECTIONS.split("|"), "start")
    for order in {order for operands in sums for order in permutations(operands)}:
        node = f"first of {order}"
        grammar.add("start", spellings(order[0]), node)
        if len(order) == 2 and operator == "times":
            grammar.add(node, plurals(order[1]), "opened")
            grammar.add(node, spellings(order[1]), "paired")  # the plural's "s" is easily lost
        for count, operand in enumerate(order[1:], 2):
            waiting, after = f"before {count} of {order}", f"{count} of {order}"
            grammar.add(node, _OPERATORS[operator].split("|"), waiting)
            grammar.add(waiting, HESITATIONS.split("|"), waiting)
            grammar.add(waiting, spellings(operand), node := "opened" if count == len(order) else after)
    grammar.add("paired", f"{_LINKS}|{_MUMBLED}".split("|"), "opened")
    return grammar


def number_after(opening: Sequence[int]) -> Grammar:
    """These numbers, and then any one. Recordings of digit strings are measured with it."""
    grammar = Grammar()
    nodes = ["start", *(f"{count} said" for count in range(1, len(opening))), "opened"]
    for node, number, target in zip(nodes, opening, nodes[1:], strict=False):
        grammar.add(node, spellings(number), target)
    return grammar


@cache
def _numbers() -> _Wordings:
    return _Wordings({f"{text} ": number for number in range(LARGEST + 1) for text in spellings(number)})

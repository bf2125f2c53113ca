"""What the voices say: answers in the ways that children give them, and talk that is no answer."""

import random
from typing import Any

from datasets.voices.manners import WORDLESS
from referee.hearing.numbers import in_words

_WHOLE_SUMS = (
    "{a} times {b} is {n}.",
    "{a} times {b} equals {n}.",
    "{a} times {b}, {n}.",
    "{a} {bs} are {n}.",
    "{b} times {a} is {n}!",
    "{a} times {b} is, um, {n}?",
    "{a} times {b} makes {n}.",
    "{a} times {b} is {slip}, no, {n}.",
)
_RESULTS = ("{n}.", "{n}!", "{n}?", "It's {n}.", "Um, {n}.", "Um, {slip}, no, {n}.", "I think it's {n}.")
_UNFINISHED = ("{a} times {b}.", "{a} times {b} is", "{a} times", "{a} {bs} are", "{a} times {b} equals, um")
_CHATTER = (
    "Your turn.|I don't know.|Wait!|That's not fair.|I win!|You won.|Me too.|What for?|Fine.|Nice.|Hey!|"
    "Plenty.|Can I have a snack?|It's free.|I'm thirsty.|Hurry up.|Which one?|This one is hard.|"
    "We ate already.|Then.|I have six cards left.|Dinner is in ten minutes.|Turn over two cards.|"
    "She is seven years old.|Sticks.|Mine!|No way.|Oh no.|Hmm.|Yes!|Again.|Heaven.|More.|Stop it.|"
    "Look at the dog.|Ben, what is {a} times {b}?|I heard {n}. Try again?|Ada takes four cards.|"
    "Is it my go?|Sorry.|Easy.|Go on.|War!|Dirty.|Tent."
)
# No near miss was chosen with these in mind.
_REMARKS = (
    "Oops.|What?|Wow!|Ouch!|Please.|Thanks.|Ready?|Snap!|Cheat!|Mum!|Dad?|Never.|Maybe.|Pardon?|Finished.|"
    "Hello.|Boring.|Quick!|Shuffle.|Even.|Next.|Same.|Ugh.|Yay!|Why?|Really?|Almost.|Elephant.|Nothing.|"
    "Hang on.|Let me think.|You go first.|I need the toilet.|That's my card.|It fell on the floor.|"
    "Can we play outside?|I always lose.|Don't tell me.|I knew that.|It's a tie.|Is that a queen?|"
    "One more game.|Give me a second.|Just two more turns.|We leave at five.|I was in year three.|"
    "You've got {a} cards.|I had {b} last time.|Not {n}.|Why is it always {a}?|Page {n} is missing.|"
    "I hate the {b} times table."
)
KINDS = {
    "sum": _WHOLE_SUMS,
    "result": _RESULTS,
    "unfinished": _UNFINISHED,
    "no-number": _CHATTER.split("|"),
    "remark": _REMARKS.split("|"),
    "slow": _RESULTS + _WHOLE_SUMS[:4],
    "wordless": WORDLESS,
}


def line(kind: str, chance: random.Random) -> dict[str, Any]:
    """A label, as the trial reads it. In a fifth of the answers the child is wrong."""
    if kind == "digits":
        digits = [chance.randrange(10) for _ in range(chance.choice([3, 4, 4]))]
        return {
            "said": chance.choice([" ", ", "]).join(map(in_words, digits)),
            "numbers": digits,
            "kind": kind,
        }
    a, b = chance.randint(1, 12), chance.randint(1, 12)
    near = {a * b + step for step in (-a, a, -b, b, -2, -1, 1, 2, -10, 10)} - {a, b}
    slip, wrong = chance.sample(sorted(near & set(range(145))), 2)
    number = wrong if chance.random() < 0.2 else a * b
    words = {"a": in_words(a), "b": in_words(b), "bs": in_words(b) + ("es" if b == 6 else "s")}
    words |= {"n": _as_a_child_might(number, chance), "slip": in_words(slip)}
    numbers = [number] if kind in ("sum", "result", "slow") else []
    return {
        "said": chance.choice(KINDS[kind]).format(**words),
        "numbers": numbers,
        "kind": kind,
        "sum": [a, b],
    }


def _as_a_child_might(number: int, chance: random.Random) -> str:
    words = in_words(number)
    return chance.choice([words, words.replace("one hundred", "a hundred"), words.replace(" and", "")])

"""The ways that a transcript spells an English number: in lower case, with a space for any punctuation."""

from functools import cache

LARGEST = 1999  # three cards make 1,728 at most

_SMALL = (  # noqa: SIM905
    "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|"
    "sixteen|seventeen|eighteen|nineteen"
).split("|")
_TENS = dict(enumerate(["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"], 2))
_SOUND_ALIKE = {1: ["won"], 2: ["to", "too"], 4: ["for"], 8: ["ate"]}
# Talk that is one sound from a number, or ends in one, and that the model is apt to take for the number.
NEAR_MISSES = (  # noqa: SIM905
    "hero|none|done|fun|run|win|i win|i won|you won|which one|this one|that one|no one|someone|"
    "you|do|who|true|me too|you too|free|tree|more|war|door|poor|before|what for|fine|drive|alive|"
    "sick|sticks|fix|mix|heaven|hey|late|great|hate|mine|nice|line|then|tent|when|pen|again|"
    "plenty|dirty|thirsty|naughty|sporty|nifty|sticky|lady|katie|ninja"
).split("|")


def in_words(number: int) -> str:
    """The plainest way to say it."""
    if number < 20:
        return _SMALL[number]
    unit = 10 if number < 100 else 100 if number < 1000 else 1000
    count, rest = divmod(number, unit)
    name = {100: "hundred", 1000: "thousand"}
    head = _TENS[count] if unit == 10 else f"{_SMALL[count]} {name[unit]}"
    return f"{head}{' and' if unit > 10 and rest < 100 else ''} {in_words(rest)}" if rest else head


@cache
def spellings(number: int) -> frozenset[str]:
    found = {str(number), in_words(number), *_SOUND_ALIKE.get(number, ())}
    if 20 < number < 100 and number % 10:
        tens = number - number % 10
        found |= {f"{head} {tail}" for head in spellings(tens) for tail in spellings(number % 10)}
    elif number >= 100:
        found |= _with_hundreds(number, 100, "hundred")
    if number >= 1000:
        found |= _with_hundreds(number, 1000, "thousand") | {f"{number:,}".replace(",", " ")}
    return frozenset(found)


def plurals(number: int) -> set[str]:
    """As in "seven eights"."""
    word = in_words(number)
    return {f"{number}s", f"{number} s", f"{number}ths", f"{word}es" if number == 6 else f"{word}s"} | (
        {"eighths"} if number == 8 else set()
    )


def _with_hundreds(number: int, unit: int, name: str) -> set[str]:
    count, rest = divmod(number, unit)
    heads = {f"{in_words(count)} {name}", str(count * unit), *([f"a {name}", name] if count == 1 else [])}
    if not rest:
        return heads
    tails = {str(rest), in_words(rest), in_words(rest).replace(" and", "")}
    found = {f"{head}{link} {tail}" for head in heads for link in ("", " and") for tail in tails}
    if unit == 100:  # "one forty-four", "one oh eight"
        found.add(f"{in_words(count)}{' oh' if rest < 10 else ''} {in_words(rest)}")
    return found

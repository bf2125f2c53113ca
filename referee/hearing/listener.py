"""Follows the sound while one question waits, and says when a child has answered it."""

import math
from collections.abc import Callable, Collection, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from referee.hearing.grammar import Grammar, answers_to
from referee.hearing.recogniser import Odds
from referee.hearing.speech import LONGEST, SpeechFinder, Stretch
from referee.hearing.verdict import Finding, judge
from referee.io.sound import RATE
from referee.messages.hearing import Cue

# Seconds of quiet after which what was said stands alone.
_AFTER_THE_ANSWER = 0.45
_AFTER_OTHER_TALK = 0.6
_AFTER_A_BEGINNING = 0.7  # "twenty… four"
_AFTER_A_SLIP = 1.0  # "fifty-four… no, fifty-six"
_AFTER_HALF_A_SUM = 10.0  # "seven times eight is…"


class Prompt(NamedTuple):
    grammar: Grammar
    answers: Collection[int]  # more than one, if it is not known whose go it is
    operands: Collection[int] = ()  # alone, they are a sum's beginning and not a wrong answer


def prompt_for(cue: Cue) -> Prompt:
    operands = {operand for each in cue.sums for operand in each}
    return Prompt(answers_to(*cue.sums, operator=cue.operator), cue.results, operands)


class Hearing(NamedTuple):
    number: int | None  # None for an answer that was not clear
    began: float
    ended: float
    t: float  # when the quiet had lasted long enough


class Listener:
    def __init__(self, weigh: Callable[[np.ndarray, Grammar], Odds]) -> None:
        self._weigh, self._finder = weigh, SpeechFinder()
        self.expect(None)

    def expect(self, prompt: Prompt | None) -> None:
        """Nothing that was said before counts, except for words that are still being spoken."""
        self._prompt = prompt
        self._said: list[Stretch] = []
        self._finding: Finding = "nothing"
        self._due = math.inf

    def interrupt(self) -> None:
        """The next sound will not follow from the last."""
        self._finder.forget()
        self.expect(self._prompt)

    def feed(self, t: float, samples: np.ndarray) -> Iterator[Hearing]:
        """Takes 16-bit samples that begin at `t`."""
        for now, stretch in self._finder.feed(t, samples):
            if stretch and self._prompt:
                self._consider(stretch, self._prompt)
            if now >= self._due and not self._finder.speaking:
                said, finding = self._said, self._finding
                self._said, self._due = [], math.inf
                if finding not in ("nothing", "unfinished"):
                    yield Hearing(
                        finding if isinstance(finding, int) else None, _began(said), said[-1].end, now
                    )

    def _consider(self, stretch: Stretch, prompt: Prompt) -> None:
        gap = stretch.start - self._said[-1].end if self._said else 0.0
        self._said.append(stretch)
        finding = self._judge(prompt)
        if finding == "nothing" and gap >= _AFTER_OTHER_TALK:  # the child began again
            self._said = [stretch]
            finding = self._judge(prompt)
        if finding not in prompt.answers and finding in prompt.operands:
            finding = "unfinished"
        self._finding, self._due = finding, stretch.end + _patience(finding, prompt)

    def _judge(self, prompt: Prompt) -> Finding:
        if sum(stretch.end - stretch.start for stretch in self._said) > LONGEST:
            return "nothing"
        sound = np.concatenate([stretch.sound for stretch in self._said]).astype(np.float32)
        voiced = sum(stretch.voiced for stretch in self._said)
        return judge(self._weigh(sound, prompt.grammar), len(sound) / RATE, voiced, prompt.answers)


def _patience(finding: Finding, prompt: Prompt) -> float:
    if isinstance(finding, int) and finding in prompt.answers:
        may_go_on = finding in prompt.operands or (finding >= 20 and finding % 10 == 0)
        return _AFTER_A_BEGINNING if may_go_on else _AFTER_THE_ANSWER
    return {"nothing": _AFTER_OTHER_TALK, "unfinished": _AFTER_HALF_A_SUM}.get(str(finding), _AFTER_A_SLIP)


def _began(said: list[Stretch]) -> float:
    """Reading out the sum and then thinking is no quick answer, so a long pause starts the speech anew."""
    pauses = [b.start for a, b in pairwise(said) if b.start - a.end > _AFTER_A_SLIP]
    return max([said[0].start, *pauses])

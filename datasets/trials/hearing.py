"""Marks for hearing, on folders of clips that each have a line in `labels.jsonl`.

A line has the `file`, its `kind` and the `numbers` said; the last of them stands for the answer. With a
`sum`, such as [7, 8], that is the question. Each clip goes through the listener as a microphone's sound
would: once with the right answer expected, and again with each wrong one that could be accepted.
"""

import argparse
import json
import math
import time
import zlib
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from datasets.voices.room import as_samples, in_a_room
from datasets.voices.speakers import read_sound
from referee.hearing import model
from referee.hearing.grammar import Grammar, answers_to, number_after
from referee.hearing.listener import Hearing, Listener, Prompt
from referee.hearing.recogniser import Odds, Recogniser
from referee.hearing.speech import PAUSE
from referee.io.sound import RATE

_ANSWERS = ("digits", "single", "sum", "result", "slow")  # other kinds hold none
_NOT_SAID = -1
_FRAME = RATE // 50


class Mark(NamedTuple):
    accepted: bool
    another: int | None  # the number that it was taken for, when the right one was expected
    fooled_by: list[int]  # each wrong number that would be accepted, if it were the answer
    delay: float | None  # from the end of speech to the verdict, with the model's share in CPU seconds


class Clip:
    """Its odds are worked out once, however many answers it is tried against."""

    def __init__(
        self, path: Path, label: dict[str, Any], noise_down: float | None, recogniser: Recogniser
    ) -> None:
        self._samples, self._speech_ends = _staged(path, noise_down)
        self._recogniser = recogniser
        self._said = label["numbers"][-1] if label["kind"] in _ANSWERS else _NOT_SAID
        operands = tuple(label.get("sum", ()))
        is_digits = label["kind"] == "digits"
        grammar = number_after(label["numbers"][:-1]) if is_digits else answers_to(operands or (7, 8))
        self._prompt = Prompt(grammar, (), operands)
        # A sum's own operands are never its answer, unless the other is a 1.
        self._impossible = set(operands) - {math.prod(operands)}
        self._odds: dict[bytes, Odds] = {}
        self._costs: list[float] = []

    def mark(self) -> Mark:
        heard = self._first_hearing(self._said)
        number, delay = heard and heard.number, None
        if heard and number is not None:
            delay = max(heard.t, heard.ended + PAUSE + self._costs[-1]) - self._speech_ends
        near = {
            max(odds.meanings, key=odds.meanings.__getitem__) for odds in self._odds.values() if odds.meanings
        }
        misses = [miss for miss in near - self._impossible - {self._said} if isinstance(miss, int)]
        fooled_by = [miss for miss in misses if (heard := self._first_hearing(miss)) and heard.number == miss]
        return Mark(number == self._said, None if number == self._said else number, fooled_by, delay)

    def _first_hearing(self, answer: int) -> Hearing | None:
        listener = Listener(self._weigh)
        listener.expect(self._prompt._replace(answers=[answer]))
        return next(listener.feed(0.0, self._samples), None)

    def _weigh(self, sound: np.ndarray, grammar: Grammar) -> Odds:
        if (key := sound.tobytes()) not in self._odds:
            began = time.process_time()
            self._odds[key] = self._recogniser.weigh(sound, grammar)
            self._costs.append(time.process_time() - began)
        return self._odds[key]


def _staged(path: Path, noise_down: float | None) -> tuple[np.ndarray, float]:
    """The clip between two silences as loud as its own, and when it was last within 25 dB of its loudest."""
    sound, chance = read_sound(path), np.random.default_rng(zlib.crc32(path.name.encode()))
    levels = sound[: len(sound) // _FRAME * _FRAME].reshape(-1, _FRAME).std(1)
    before, after = chance.normal(0, min(np.quantile(levels, 0.05), 0.002), (2, 2 * RATE))
    ends = 2 + (np.flatnonzero(levels > levels.max() * 10 ** (-25 / 20))[-1] + 1) * _FRAME / RATE
    sound = np.concatenate([before, sound, after])
    return as_samples(sound if noise_down is None else in_a_room(sound, noise_down, chance)), ends


def summary(marks: list[Mark], are_answers: bool) -> str:
    if not are_answers:
        verdicts = sum(mark.another is not None or bool(mark.fooled_by) for mark in marks)
        return f"{len(marks)} clips; a verdict, whatever the answer, on {verdicts}"
    accepted = sum(mark.accepted for mark in marks)
    delays = np.quantile([mark.delay for mark in marks if mark.delay] or [np.nan], [0.5, 0.95, 1])
    return (
        f"{len(marks)} clips; right accepted {accepted} ({accepted / len(marks):.1%}); "
        f"heard as another number {sum(mark.another is not None for mark in marks)}; "
        f"wrong accepted {sum(bool(mark.fooled_by) for mark in marks)}; "
        "delay {:.2f} s median, {:.2f} at the 95th percentile, {:.2f} at worst".format(*delays)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--noise", type=float, metavar="DB", help="add an echo, and noise this far down")
    parser.add_argument("--misses", action="store_true", help="list each clip that was not heard rightly")
    args = parser.parse_args()
    if model.needs_fetching():
        model.fetch()
    recogniser = Recogniser()
    for folder in args.folders:
        marks = defaultdict(list)
        for label in map(json.loads, (folder / "labels.jsonl").read_text("utf-8").splitlines()):
            kind, mark = label["kind"], Clip(folder / label["file"], label, args.noise, recogniser).mark()
            marks[kind, kind == "single" and label["numbers"][0] <= 10].append(mark)
            if args.misses and (mark.another or mark.fooled_by or mark.accepted != (kind in _ANSWERS)):
                print(
                    f"  {label['file']} {label['said']!r}: heard {mark.another}, fooled by {mark.fooled_by}"
                )
        for (kind, small), found in marks.items():
            print(
                f"{folder.name}, {kind}{' to 10' if small else ''}: {summary(found, kind in _ANSWERS)}",
                flush=True,
            )


if __name__ == "__main__":
    main()

"""Runs the speech model: how likely is each answer that a grammar allows, given a stretch of sound?"""

import math
from collections import defaultdict
from typing import NamedTuple

import msgspec
import numpy as np

from referee.hearing.grammar import Grammar, Meaning, Reading
from referee.hearing.model import DECODER, ENCODER, VOCABULARY, Pin, verified
from referee.inference import Session, open_session, session_options
from referee.io.sound import RATE

_FIRST_TOKEN, _END_TOKEN = 1, 2
_HEADS, _HEAD_SIZE = 8, 52
_BEAM = 8
_TOKENS_TRIED = 200  # at each step
_REACH = 8.0  # nats behind the best, past which a transcript cannot change a verdict
HOPELESS = -14.0


class Odds(NamedTuple):
    """Natural logarithms of chances."""

    meanings: dict[Meaning, float]  # each summed over all its spellings
    free: float  # of the transcript that the model makes when no grammar holds it
    transcripts: dict[Meaning, str]  # the likeliest of each


class _Path(NamedTuple):
    score: float
    row: int  # of the path that it continues, in the last batch
    token: int
    text: str = ""


class Recogniser:
    """Tables may share one, from several threads."""

    def __init__(self) -> None:
        """Raises RefereeError if a file is missing, or not the pinned one."""
        vocabulary = msgspec.json.decode(verified(VOCABULARY).read_bytes())["model"]["vocab"]
        self._pieces = {token: piece for piece, token in vocabulary.items() if not piece.startswith("<")}
        self._encoder, self._decoder = _session(ENCODER), _session(DECODER)
        self._past = [given.name for given in self._decoder.get_inputs() if given.name.startswith("past")]

    def weigh(self, sound: np.ndarray, grammar: Grammar) -> Odds:
        """A beam search inside the grammar. The free transcript is made in the last row of the same batch."""
        loudness = float(np.abs(sound).max()) or 1.0
        encoded = self._encoder.run(None, {"input_values": (sound[None] * (0.5 / loudness)).astype("f")})[0]
        past = dict.fromkeys(self._past, np.zeros((1, _HEADS, 0, _HEAD_SIZE), "f"))
        beam, free = {grammar.start: _Path(0.0, 0, _FIRST_TOKEN)}, _Path(0.0, 0, _FIRST_TOKEN)
        ended: dict[Meaning, float] = defaultdict(lambda: -math.inf)
        likeliest: dict[Meaning, _Path] = {}
        for step in range(8 + round(10 * len(sound) / RATE)):
            best = max(ended.values(), default=HOPELESS)
            is_free = free.token != _END_TOKEN and free.score > best
            if not beam and not (is_free and ended):
                break
            paths = [*beam.values(), *([free] if is_free and step else [])]
            chances = self._next_tokens(paths, encoded, past, step)
            if is_free:
                token = int(chances[-1].argmax())
                free = _Path(free.score + float(chances[-1, token]), len(paths) - 1, token)
            beam = self._extend(beam, chances, grammar, ended, likeliest)
        return Odds(dict(ended), free.score, {meaning: path.text for meaning, path in likeliest.items()})

    def _next_tokens(
        self, paths: list[_Path], encoded: np.ndarray, past: dict[str, np.ndarray], step: int
    ) -> np.ndarray:
        """Each path's log chances. What the decoder keeps of the sound is one row, which all paths share."""
        rows = [path.row for path in paths]
        given = {name: kept if ".encoder." in name else kept[rows] for name, kept in past.items()}
        given["input_ids"] = np.array([[path.token] for path in paths], np.int64)
        given |= {"encoder_hidden_states": encoded, "use_cache_branch": np.array([step > 0])}
        logits, *present = self._decoder.run(None, given)
        past.update(
            (n, kept) for n, kept in zip(self._past, present, strict=True) if ".decoder." in n or not step
        )
        logits = logits[:, -1]
        if not step:
            logits[:, _END_TOKEN] = -np.inf  # or a short word is often taken for silence
        logits -= logits.max(1, keepdims=True)
        return logits - np.log(np.exp(logits).sum(1, keepdims=True))

    def _extend(
        self,
        beam: dict[Reading, _Path],
        chances: np.ndarray,
        grammar: Grammar,
        ended: dict[Meaning, float],
        likeliest: dict[Meaning, _Path],
    ) -> dict[Reading, _Path]:
        """Paths that reach the same reading are merged, which leaves room in the beam for other numbers."""
        readings, arriving = list(beam), defaultdict(list)
        scores = chances[: len(beam)] + np.array([path.score for path in beam.values()], "f")[:, None]
        # The end token counts twice: the model is too ready to stop after the first word of a sentence.
        endings = scores[:, _END_TOKEN] + chances[: len(beam), _END_TOKEN]
        for reading, score in zip(readings, endings.tolist(), strict=True):
            for meaning in grammar.meanings(reading) if score > HOPELESS else ():
                ended[meaning] = float(np.logaddexp(ended[meaning], score))
                whole = beam[reading]._replace(score=score)
                likeliest[meaning] = max(whole, likeliest.get(meaning, whole))
        least = max(HOPELESS, max(ended.values(), default=HOPELESS) - _REACH)
        rows, tokens = np.nonzero(scores > least)
        for at in np.argsort(-scores[rows, tokens])[:_TOKENS_TRIED]:
            path = _Path(float(scores[rows[at], tokens[at]]), int(rows[at]), int(tokens[at]))
            if path.score < least:
                break
            before, piece = readings[path.row], self._pieces.get(path.token)
            if piece and (after := grammar.read(before, piece)):
                arriving[after].append(path._replace(text=beam[before].text + piece))
                least = max(least, path.score - _REACH)
        merged = {
            reading: max(paths)._replace(score=float(np.logaddexp.reduce([path.score for path in paths])))
            for reading, paths in arriving.items()
        }
        return dict(sorted(merged.items(), key=lambda item: item[1], reverse=True)[:_BEAM])


def _session(pin: Pin) -> Session:
    options = session_options()
    options.enable_cpu_mem_arena = False
    # The vocabulary's matrix is then turned to floats once, and not at every token.
    options.add_session_config_entry("session.disable_quant_qdq", "1")
    return open_session(str(verified(pin)), options)

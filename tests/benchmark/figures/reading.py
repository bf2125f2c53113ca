"""Reading a whole 720p frame with four cards, against the network that most card readers use."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

import numpy as np

from datasets.films import Film, Script
from referee.inference import open_session, session_options
from referee.ranks import RANKS
from referee.reader.reader import CardReader
from tests.benchmark.figure import Figure
from tests.benchmark.yolo import yolo11n


def measure() -> Iterator[Figure]:
    options = session_options()
    options.enable_mem_pattern = True  # its input has one size, so it must not be slowed as ours are
    yolo = open_session(str(yolo11n()), options)
    picture = {"images": np.random.default_rng(0).random((1, 3, 640, 640), np.float32)}
    for deck in RANKS:
        film, reader = Film(Script(seed=1, deck=deck, max_turns=1)), CardReader(deck)
        frame = film.picture(film.truth["turns"][0]["clear"])
        assert sum(not card.face_down for card in reader.read(frame).cards) >= 4
        rounds = [
            (_ms(partial(reader.read, frame)), _ms(partial(yolo.run, None, picture))) for _ in range(15)
        ]
        ours, theirs = map(median, zip(*rounds, strict=True))
        name = f"Reading a 720p frame with four {deck} cards against YOLO11n at 640, CPU time"
        yield Figure(
            name, ours / theirs, "×", f"{ours:.1f} ms against {theirs:.1f} ms", floor=0.35, goal=0.15
        )


def _ms(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)

"""The trials measure what a user would get."""

from itertools import pairwise

from datasets.films import Film, Script
from datasets.trials.films import main
from referee.watcher.watcher import Watcher


def test_a_recording_is_marked_at_the_pace_of_a_replay(tmp_path, monkeypatch):
    path = Film(Script(max_turns=1, pace=2, linger=0.5, size=(320, 180), fps=30)).write(tmp_path / "film.avi")
    times, look = [], Watcher.look
    monkeypatch.setattr(Watcher, "look", lambda self, t, image: times.append(t) or look(self, t, image))
    monkeypatch.setattr("sys.argv", ["films", str(path)])
    main()
    assert {round(later - earlier, 2) for earlier, later in pairwise(times)} == {0.1}

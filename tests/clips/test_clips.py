"""Calls that were once wrong, and the way from a family's clip to such a test."""

from itertools import takewhile

import pytest

from referee.demo import film_path
from referee.io.video import VideoFile
from referee.runtime.loop import Loop
from referee.runtime.tape import Tape
from referee.runtime.trace import RightCall
from tests.clips.__main__ import main
from tests.clips.replaying import KEPT, faults, read_trace, replayed
from tests.support.matches import Played


@pytest.mark.parametrize("path", sorted(KEPT.glob("*.json")), ids=lambda path: path.stem)
def test_a_kept_clip_is_called_as_its_sender_said(path):
    assert not faults(read_trace(path.read_bytes()), replayed(path)[0])


def test_a_clip_becomes_a_test_with_or_without_its_pictures_and_names_nobody(tmp_path, capsys):
    game = Played(names=["Zenobia", "Ben"])
    tape, frames = Tape(game.table, None), VideoFile(film_path("standard")).frames()
    list(takewhile(lambda _: not game.of_kind("turn"), Loop(game.table).run(tape.keeping(frames))))
    clip, called = tape.save_clip(), game.of_kind("turn")[0]["hands"]
    with pytest.raises(SystemExit, match="Nobody said"):
        main([str(clip), "unanswered"], tmp_path)

    tape.note_right_call(RightCall(right=called))
    assert b"Zenobia" not in clip.with_suffix(".json").read_bytes()
    main([str(clip), "Filmed", "--with-video"], tmp_path)
    assert "passes already" in capsys.readouterr().out and (tmp_path / "filmed.mp4").exists()

    clip.unlink()
    tape.note_right_call(RightCall(right=dict.fromkeys(called, ("Q", "Q")), wrong=called))
    main([str(clip), "traced"], tmp_path)
    said = capsys.readouterr().out
    assert "does not call" in said and "still calls" in said and not (tmp_path / "traced.mp4").exists()

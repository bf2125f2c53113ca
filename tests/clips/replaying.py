"""Plays a clip through the referee again: from its video if that was kept, and else from its trace."""

from dataclasses import replace
from pathlib import Path

import msgspec

from referee.io.video import VideoFile
from referee.messages.events import QuestionEvent, TurnEvent, Why
from referee.messages.inputs import NewPicture, Rewind
from referee.runtime.loop import Loop
from referee.runtime.table import Table
from referee.runtime.trace import Trace
from referee.score.history import History

KEPT = Path(__file__).with_name("kept")


def read_trace(content):
    def as_complex(_, value):
        return complex(*value) if isinstance(value, list) else complex(value)

    return msgspec.json.decode(content, type=Trace, dec_hook=as_complex)


def replayed(path):
    """The hands of each call, and each thing that the referee said it believed."""
    trace, news = read_trace(path.read_bytes()), []
    table = Table(History.of(trace.game).settings, trace.profile, attended=False)
    table.send(Rewind(trace.game, trace.starts_at))
    table.send(NewPicture())
    table.listen(news.append)
    if (video := path.with_suffix(".mp4")).exists():
        frames = (replace(frame, t=frame.t + trace.starts_at) for frame in VideoFile(video).frames())
        list(Loop(table).run(frames))
    else:
        for look in trace.looks:
            table.send(look)
    calls = [event.hands for event in news if isinstance(event, TurnEvent | QuestionEvent)]
    return calls, [why.message for why in news if isinstance(why, Why)]


def faults(trace, calls):
    def ranks(hands):
        return {seat: sorted(hand) for seat, hand in hands.items()}

    called, found = [*map(ranks, calls)], []
    if trace.right and ranks(trace.right) not in called:
        found.append(f"It does not call {ranks(trace.right)}.")
    if trace.wrong and ranks(trace.wrong) != ranks(trace.right) and ranks(trace.wrong) in called:
        found.append(f"It still calls {ranks(trace.wrong)}.")
    return found

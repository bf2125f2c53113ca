"""Collects what one step gives out, and holds the notices that still stand."""

from collections import deque

from referee.messages.events import EndEvent, Event, Notice, Output, Why
from referee.messages.phrase import Phrase

MOST_NOTICES = 5


class Outbox:
    def __init__(self) -> None:
        self.notices: list[Notice] = []
        self.ended = False  # whether the last event was `end`
        self._outputs: list[Output] = []
        self._notices_given = 0
        self._after_the_end = deque[Why](maxlen=100)  # `end` comes last, so these wait for another event

    def put(self, output: Output) -> None:
        if isinstance(output, Event):
            self.ended = isinstance(output, EndEvent)
            self._outputs += self._after_the_end
            self._after_the_end.clear()
        if self.ended and isinstance(output, Why):
            self._after_the_end.append(output)
        else:
            self._outputs.append(output)

    def take(self) -> list[Output]:
        outputs, self._outputs = self._outputs, []
        return outputs

    def notify(self, message: Phrase | None, topic: str | None = None) -> None:
        if topic:
            self.withdraw(topic)
        if message:
            self._notices_given += 1
            self.notices = [*self.notices, Notice(self._notices_given, topic, message)][-MOST_NOTICES:]
            self.put(self.notices[-1])

    def withdraw(self, *topics: str) -> None:
        self.notices = [notice for notice in self.notices if notice.topic not in topics]

    def dismiss(self, notice_id: int) -> None:
        self.notices = [notice for notice in self.notices if notice.id != notice_id]

"""Frames from whichever camera is chosen at the moment, on one unbroken clock."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from referee.errors import RefereeError
from referee.io.browser import BROWSER, BrowserCamera
from referee.io.camera import Camera
from referee.io.frame import Frame
from referee.messages.inputs import CameraStatus, Tick
from referee.messages.phrase import Phrase
from referee.runtime.table import Chosen, Table

FIRST_CAMERA = "0"


class LiveCamera:
    def __init__(self, table: Table, fall_back: Sequence[str] = ()) -> None:
        """Raises RefereeError if neither the chosen camera nor any to `fall_back` on will open."""
        self._table, self._offset = table, 0.0
        self._shown, self._started = "", False  # the name of the camera that gave the last frame
        failures = []
        for source in dict.fromkeys([str(table.camera), *fall_back]):
            try:
                self._camera, self._source = self._open(source), source
                break
            except RefereeError as error:
                failures.append(error)
        else:
            raise failures[0]
        if failures:
            table.camera, instead = self._source, "browser" if self._source == BROWSER else "first"
            words = Phrase(f"play.notice.{instead}_camera", camera=self._source, why=failures[0].phrase)
            table.notify(words, "camera")
        self._told: CameraStatus | None = None
        self._tell(self._starting())

    def frames(self, on_switch: Callable[[bool], None]) -> Iterator[Frame]:
        """Until the table is stopped. Read it on the main thread, where macOS lets a camera be opened."""
        while not self._table.stopped.is_set():
            if frame := self.poll(on_switch):
                yield frame

    def poll(self, on_switch: Callable[[bool], None]) -> Frame | None:
        """The next frame, if one comes soon. Otherwise the table is told of any trouble, and of the time."""
        if self._table.camera != self._source:
            self._tell(self._starting())
            self._started = False
            self._switch()
        frame = self._camera.read()
        trouble, self._started = self._camera.trouble, self._started or frame is not None
        status = CameraStatus(trouble and trouble.message) if trouble or self._started else self._starting()
        self._tell(status)
        if frame is None:
            if status.message:
                self._table.send(Tick(round(self._camera.now + self._offset, 3)))
            return None
        if self._shown not in ("", self._camera.name):
            on_switch(True)
        self._shown = self._camera.name
        return replace(frame, t=round(frame.t + self._offset, 3)) if self._offset else frame

    def _tell(self, status: CameraStatus) -> None:
        if status != self._told:
            self._told = status
            self._table.send(status)

    def _starting(self) -> CameraStatus:
        words = Phrase("play.status.no_camera" if self._table.camera == BROWSER else "play.status.starting")
        return CameraStatus(words, starting=True)

    def _open(self, source: str) -> Camera | BrowserCamera:
        return self._table.browser if source == BROWSER else Camera(source)

    def _switch(self) -> None:
        wanted = str(self._table.camera)
        self._table.notify(None, "camera")
        try:
            camera = self._open(wanted)
        except RefereeError as error:
            self._table.camera = self._source
            self._table.notify(error.phrase, "camera")
            return
        self._offset += self._camera.now - camera.now
        self._camera.close()
        self._camera, self._source = camera, wanted
        if wanted != BROWSER:  # the device that sends it may not be there next time
            self._table.announce(Chosen("camera", wanted))

    def close(self) -> None:
        self._camera.close()

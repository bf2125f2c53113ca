"""Frames from whichever camera is chosen at the moment, on one unbroken clock."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from referee.errors import RefereeError
from referee.io.camera import Camera
from referee.io.frame import Frame
from referee.io.health import Trouble
from referee.messages.inputs import CameraStatus
from referee.messages.phrase import Phrase
from referee.runtime.table import Chosen, Table

FIRST_CAMERA = "0"


class LiveCamera:
    def __init__(self, table: Table, fall_back: bool = False) -> None:
        """Raises RefereeError if the chosen camera will not open, unless it may `fall_back` to the first."""
        self._table = table
        self._source = str(table.camera)
        try:
            self._camera = Camera(self._source)
        except RefereeError as error:
            if not fall_back or self._source == FIRST_CAMERA:
                raise
            try:
                self._camera, self._source = Camera(FIRST_CAMERA), FIRST_CAMERA
            except RefereeError:
                raise error from None
            table.camera = FIRST_CAMERA
            table.notify(Phrase("play.notice.first_camera", camera=FIRST_CAMERA, why=error.phrase), "camera")
        self._offset = 0.0
        self._trouble: Trouble | None = None

    def frames(self, on_switch: Callable[[bool], None]) -> Iterator[Frame]:
        """Until the table is stopped. Read it on the main thread, where macOS lets a camera be opened."""
        starting = CameraStatus(Phrase("play.status.starting"), starting=True)
        self._table.send(starting)
        started = False
        while not self._table.stopped.is_set():
            if self._table.camera != self._source:
                self._table.send(starting)
                self._trouble, started = None, False
                if self._switch():
                    on_switch(True)
            frame = self._camera.read()
            if (trouble := self._camera.trouble) != self._trouble or (frame is not None and not started):
                self._trouble, started = trouble, True
                self._table.send(CameraStatus(trouble.message if trouble else None))
            if frame is not None:
                yield replace(frame, t=round(frame.t + self._offset, 3)) if self._offset else frame

    def _switch(self) -> bool:
        wanted = str(self._table.camera)
        self._table.notify(None, "camera")
        try:
            camera = Camera(wanted)
        except RefereeError as error:
            self._table.camera = self._source
            self._table.notify(error.phrase, "camera")
            return False
        self._offset += self._camera.now
        self._camera.close()
        self._camera, self._source = camera, wanted
        self._table.announce(Chosen("camera", wanted))
        return True

    def close(self) -> None:
        self._camera.close()

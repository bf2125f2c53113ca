"""No test machine has a webcam, so a stand-in acts as OpenCV's back ends do in their source."""

import time
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from referee.errors import RefereeError
from referee.io import webcams
from referee.io.camera import Camera
from referee.io.frame import Frame
from referee.io.health import BLACK, FROZEN, LOST, Health
from tests.support.streams import wait_for


class Computer:
    def __init__(self, folder):
        self.folder, self.cameras, self.captures, self.refusals = folder, {}, [], 0

    def plug(self, number, name, index=0):
        self.cameras[number] = SimpleNamespace(name=name, busy=False, frozen=False)
        (self.folder / f"video{number}").mkdir(exist_ok=True)
        (self.folder / f"video{number}" / "name").write_text(f"{name}\n")
        (self.folder / f"video{number}" / "index").write_text(f"{index}\n")
        return self.cameras[number]

    def open(self, number, back_end):
        self.refusals -= 1
        self.captures.append(Capture(self, self.cameras.get(number) if self.refusals < 0 else None, back_end))
        return self.captures[-1]


class Capture:
    def __init__(self, computer, camera, back_end):
        self.computer, self.camera, self.back_end = computer, camera, back_end
        self.settings, self.grabs, self.pictures = {}, 0, 0
        self.set = self.settings.__setitem__
        if camera:
            camera.frozen = False

    def isOpened(self):
        return self.camera is not None

    def getBackendName(self):
        return "DSHOW" if self.back_end == cv2.CAP_DSHOW else "OTHER"

    def grab(self):
        self.grabs += 1
        time.sleep(0 if self.back_end == cv2.CAP_DSHOW else 0.02)
        return (
            any(camera is self.camera for camera in self.computer.cameras.values()) and not self.camera.busy
        )

    def retrieve(self):
        time.sleep(0.02 if self.back_end == cv2.CAP_DSHOW else 0)
        self.pictures += not self.camera.frozen
        size = (
            self.settings.get(cv2.CAP_PROP_FRAME_HEIGHT, 480),
            self.settings.get(cv2.CAP_PROP_FRAME_WIDTH, 640),
        )
        return True, np.full((*size, 3), 100 + self.pictures % 97, np.uint8)

    def read(self):
        return self.retrieve() if self.grab() else (False, None)

    def release(self):
        pass


@pytest.fixture
def computer(tmp_path, monkeypatch):
    computer = Computer(tmp_path)
    monkeypatch.setattr(cv2, "VideoCapture", computer.open)
    for name, value in {"_SYSTEM": "linux", "_LINUX_DEVICES": tmp_path, "_LINUX_NAMES": tmp_path}.items():
        monkeypatch.setattr(webcams, name, value)
    monkeypatch.setattr("referee.io.health.PATIENCE", 0.3)
    monkeypatch.setattr("referee.io.camera._REOPEN_SECONDS", 0.3)
    return computer


def test_a_missing_and_a_busy_camera_are_told_apart(computer):
    computer.plug(0, "Lid").busy = True
    with pytest.raises(RefereeError, match="Camera 0 is busy"):
        Camera(0)
    with pytest.raises(RefereeError, match="no camera 3"):
        Camera("3")


def test_the_list_gives_names_and_real_sizes_and_leaves_out_metadata_devices(computer):
    computer.plug(0, "Lid")
    computer.plug(1, "Lid", index=1)
    computer.plug(2, "Arm").busy = True
    first, second = map(str, webcams.list_webcams())
    assert first == "0  Lid: 1280 × 720" and second.startswith("2  Arm: Camera 2 is busy")


def test_a_camera_that_returns_under_another_number_is_found_by_its_name(computer):
    computer.plug(0, "Arm")
    with Camera(0) as camera:
        assert wait_for(camera.read).image.shape == (720, 1280, 3)
        computer.plug(0, "Lid")
        wait_for(lambda: (camera.read(), camera.trouble == LOST)[1])
        computer.plug(2, "Arm")
        wait_for(lambda: camera.read() and not camera.trouble)
    assert {capture.camera.name for capture in computer.captures} == {"Arm"}


def test_a_frozen_webcam_is_opened_again(computer):
    lid = computer.plug(0, "Lid")
    with Camera(0) as camera:
        lid.frozen = True
        wait_for(lambda: camera.read() and len(computer.captures) > 1 and not camera.trouble)


def test_windows_uses_directshow_without_spinning_and_asks_for_mjpg_last(computer, monkeypatch):
    monkeypatch.setattr(webcams, "_SYSTEM", "win32")
    computer.plug(0, "Lid")
    with Camera(0) as camera:
        for _ in range(3):
            wait_for(camera.read)
    capture = computer.captures[0]
    assert capture.back_end == cv2.CAP_DSHOW and list(capture.settings)[-1] == cv2.CAP_PROP_FOURCC
    assert capture.grabs <= capture.pictures + 1


def test_macos_waits_while_the_permission_dialog_is_up(computer, monkeypatch):
    monkeypatch.setattr(webcams, "_SYSTEM", "darwin")
    computer.plug(0, "Lid")
    computer.refusals = 2
    with Camera(0) as camera:
        assert wait_for(camera.read)


@pytest.mark.parametrize(("level", "trouble"), [(lambda n: n % 9, BLACK), (lambda n: 100, FROZEN)])
def test_black_and_frozen_are_noticed_within_three_seconds_but_not_at_once(level, trouble):
    health, seen = Health(), []
    for n in range(30):
        health.accepts(Frame(n / 10, np.full((90, 160, 3), level(n), np.uint8)))
        seen.append(health.trouble(n / 10, last_arrival=n / 10))
    assert seen[:15] == [None] * 15 and seen[-1] == trouble
    assert health.trouble(5.8, last_arrival=2.9) == LOST


def test_a_few_cards_on_a_black_cloth_are_not_a_black_picture():
    table = np.zeros((720, 1280, 3), np.uint8)
    table[300:390, 600:664] = 120
    assert Health().accepts(Frame(0, table))

"""No test machine has a webcam, so a stand-in acts as OpenCV's back ends do in their source."""

import sys
import time
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from referee.cli.main import main
from referee.errors import RefereeError
from referee.io import webcams
from referee.io.camera import Camera
from referee.io.frame import Frame
from referee.io.health import BLACK, FROZEN, LOST, Health
from tests.support.streams import wait_for

UNDECIDED, DENIED, ALLOWED = 0, 2, 3
everywhere = pytest.mark.parametrize("computer", ["linux", "win32", "darwin"], indirect=True)


def only_on(system):
    return pytest.mark.parametrize("computer", [system], indirect=True)


class Computer:
    def __init__(self, folder):
        self.folder, self.cameras, self.captures = folder, {}, []
        self.answers, self.refusing = [ALLOWED], set()

    def plug(self, socket, name):
        self.cameras[socket] = SimpleNamespace(name=name, socket=socket, busy=False, frozen=False)
        (self.folder / f"video{socket}").touch()
        return self.cameras[socket]

    def numbered(self, back_end):
        """Only Video4Linux leaves a gap where a camera was, and Windows' two back ends disagree."""
        if back_end == cv2.CAP_V4L2:
            return dict(self.cameras)
        order = sorted(self.cameras.items(), reverse=back_end == cv2.CAP_MSMF)
        return dict(enumerate(camera for _, camera in order))

    def enumerate(self, back_end):
        interface = "" if back_end == cv2.CAP_V4L2 else f"{{{back_end}}}"
        return [
            SimpleNamespace(index=index, name=each.name, path=f"{self.folder}/video{each.socket}{interface}")
            for index, each in self.numbered(back_end).items()
        ]

    def permission(self, _):
        return self.answers.pop(0) if len(self.answers) > 1 else self.answers[0]

    def open(self, index, back_end):
        opens = self.answers[0] == ALLOWED and back_end not in self.refusing
        self.captures.append(Capture(self, self.numbered(back_end).get(index) if opens else None, back_end))
        return self.captures[-1]

    def opened(self):
        return [capture.camera for capture in self.captures if capture.camera]


class Capture:
    def __init__(self, computer, camera, back_end):
        self.computer, self.camera, self.back_end = computer, camera, back_end
        self.settings, self.grabs, self.pictures, self.timeouts, self.told_of_loss = {}, 0, 0, 0, False
        self.set = self.settings.__setitem__
        if camera:
            camera.frozen = False

    def isOpened(self):
        return self.camera is not None

    def plugged(self):
        return any(camera is self.camera for camera in list(self.computer.cameras.values()))

    def grab(self):
        self.grabs += 1
        if self.back_end != cv2.CAP_DSHOW:
            time.sleep(0.02)
            return self.plugged() and not self.camera.busy
        told, self.told_of_loss = self.told_of_loss, not self.plugged()
        return told or self.plugged()  # the loss is an event, and it is taken from its queue

    def retrieve(self):
        size = (
            self.settings.get(cv2.CAP_PROP_FRAME_HEIGHT, 480),
            self.settings.get(cv2.CAP_PROP_FRAME_WIDTH, 640),
        )
        if self.back_end == cv2.CAP_DSHOW:
            time.sleep(0.02)
            if self.camera.busy or not self.plugged():
                self.timeouts += 1  # each is a second in truth
                return False, np.zeros((*size, 3), np.uint8)
        self.pictures += not self.camera.frozen
        return True, np.full((*size, 3), 100 + self.pictures % 97, np.uint8)

    def read(self):
        image = self.retrieve()[1] if self.grab() else None
        return image is not None, image

    def release(self):
        pass


@pytest.fixture
def computer(request, tmp_path, monkeypatch):
    computer = Computer(tmp_path)
    device = SimpleNamespace(authorizationStatusForMediaType_=computer.permission)
    macos = SimpleNamespace(AVCaptureDevice=device, AVMediaTypeVideo="vide")
    monkeypatch.setitem(sys.modules, "AVFoundation", macos)
    monkeypatch.setattr(cv2, "VideoCapture", computer.open)
    monkeypatch.setattr("cv2_enumerate_cameras.enumerate_cameras", computer.enumerate)
    monkeypatch.setattr(webcams, "_SYSTEM", request.param)
    monkeypatch.setattr(webcams, "_numbered", {})
    monkeypatch.setattr("referee.io.health.PATIENCE", 0.3)
    monkeypatch.setattr("referee.io.camera._REOPEN_SECONDS", 0.3)
    monkeypatch.setattr("referee.io.camera._RETRY_SECONDS", 0.05)
    return computer


def until_trouble(camera):
    return wait_for(lambda: (camera.read(0.05), camera.trouble)[1])


@everywhere
def test_a_missing_and_a_busy_camera_are_told_apart(computer):
    computer.plug(0, "Lid").busy = True
    with pytest.raises(RefereeError, match="Camera 0 is busy"):
        Camera(0)
    with pytest.raises(RefereeError, match="no camera 3"):
        Camera("3")


@everywhere
def test_the_list_gives_names_and_real_sizes_and_does_not_wait_long_for_a_busy_camera(computer):
    computer.plug(0, "Lid")
    computer.plug(1, "Arm").busy = True
    first, second = map(str, webcams.list_webcams())
    assert first == "0  Lid: 1280 × 720" and second.startswith("1  Arm: Camera 1 is busy")
    assert sum(capture.timeouts for capture in computer.captures) <= 3


@everywhere
@pytest.mark.parametrize("other", ["Lid", "Arm"], ids=["another model", "its twin"])
def test_an_unplugged_camera_is_lost_until_it_returns_and_no_other_stands_in(computer, other):
    first = computer.plug(0, "Arm")
    computer.plug(1, other)
    with Camera(0) as camera:
        assert wait_for(camera.read).image.shape == (720, 1280, 3)
        del computer.cameras[0]
        assert until_trouble(camera) == LOST
        with pytest.raises(RefereeError, match="no camera 0"):
            webcams.open_webcam(0)
        back = computer.plug(2, "Arm")
        wait_for(lambda: camera.read() and not camera.trouble and back in computer.opened())
    assert all(each in (first, back) for each in computer.opened())


@everywhere
def test_the_camera_that_is_left_can_be_chosen_under_its_old_number(computer):
    computer.plug(0, "Arm")
    lid = computer.plug(1, "Lid")
    webcams.open_webcam(0).close()
    del computer.cameras[0]
    assert [(each.number, each.name) for each in webcams.list_webcams(in_use=0)] == [(1, "Lid")]
    webcams.open_webcam(1).close()
    assert computer.opened()[-1] is lid


@only_on("linux")
def test_a_frozen_webcam_is_opened_again(computer):
    lid = computer.plug(0, "Lid")
    with Camera(0) as camera:
        lid.frozen = True
        wait_for(lambda: camera.read() and len(computer.captures) > 1 and not camera.trouble)


@only_on("win32")
def test_windows_uses_directshow_without_spinning_and_asks_for_mjpg_last(computer):
    computer.plug(0, "Lid")
    with Camera(0) as camera:
        for _ in range(3):
            wait_for(camera.read)
    capture = computer.captures[0]
    assert capture.back_end == cv2.CAP_DSHOW and list(capture.settings)[-1] == cv2.CAP_PROP_FOURCC
    assert capture.grabs <= capture.pictures + 1


@only_on("win32")
def test_media_foundation_gets_the_same_camera_under_its_own_number(computer):
    arm, _ = computer.plug(0, "Arm"), computer.plug(1, "Lid")
    computer.refusing = {cv2.CAP_DSHOW}
    webcams.open_webcam(0).close()
    assert computer.opened() == [arm]
    computer.refusing.add(cv2.CAP_MSMF)
    with pytest.raises(RefereeError, match="Privacy & security"):
        Camera(0)


@only_on("darwin")
def test_macos_waits_while_the_permission_dialog_is_up(computer):
    computer.plug(0, "Lid")
    computer.answers = [UNDECIDED] * 3 + [ALLOWED]
    with Camera(0) as camera:
        assert wait_for(camera.read)
    computer.answers = [UNDECIDED]
    with pytest.raises(RefereeError, match="Press Allow"):
        webcams.open_webcam(0, patience=0.1)


@only_on("darwin")
def test_a_refusal_on_macos_is_named_with_no_wait(computer, monkeypatch):
    computer.plug(0, "Lid")
    computer.answers = [DENIED]
    monkeypatch.setattr(webcams, "time", SimpleNamespace(monotonic=time.monotonic, sleep=pytest.fail))
    with pytest.raises(RefereeError, match="macOS does not allow"):
        Camera(0)
    assert str(*webcams.list_webcams()).startswith("0  Lid: macOS does not allow")


@only_on("win32")
@pytest.mark.parametrize("command", ["--camera 0 --port 0", "cameras", "calibrate", "learn ours"])
def test_wherever_a_webcam_fails_the_browsers_is_offered(computer, capsys, command):
    computer.plug(0, "Lid").busy = True
    main(command.split())
    said = "".join(capsys.readouterr())
    assert "is busy" in said and "--camera browser" in said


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

import builtins
import sys
from types import SimpleNamespace

import pytest

from referee.cli.main import main
from referee.errors import RefereeError
from referee.io import opencv
from tests.support.streams import MjpegServer, as_jpeg
from tests.support.videos import clock_picture


@pytest.fixture(autouse=True)
def _no_webcam(monkeypatch):
    monkeypatch.setattr("referee.io.webcams.list_webcams", list)


def findings(capsys):
    return {line.split()[1]: line for line in capsys.readouterr().out.splitlines()}


def test_a_sound_install_passes_without_a_camera_and_hides_the_home_folder(capsys, monkeypatch, referee_home):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(referee_home))
    assert main(["doctor"]) == 0
    found = findings(capsys)
    assert "onnxruntime" in found["install"] and "ms to read" in found["speed"]
    assert found["camera"].startswith("note") and str(referee_home) not in found["games"]
    assert not list(referee_home.iterdir())


def test_a_damaged_model_is_a_fault_and_the_camera_is_still_tried(capsys, monkeypatch):
    def damaged():
        raise RefereeError("face.onnx is damaged.")

    monkeypatch.setattr("referee.reader.networks.check_models", damaged)
    with MjpegServer([as_jpeg(clock_picture(0))], login="ada:SECRET") as server:
        assert main(["doctor", "--camera", server.url]) == 1
    found = findings(capsys)
    assert found["models"].startswith("FAULT") and "face.onnx" in found["models"]
    assert f"127.0.0.1:{server.port}" in found["camera"] and "SECRET" not in found["camera"]


@pytest.mark.parametrize("command", ["doctor", "cameras"])
def test_a_missing_libgl_says_what_to_install(capsys, monkeypatch, command):
    def without_libgl(name, *args, real=builtins.__import__, **options):
        if name == "cv2":
            raise ImportError("libGL.so.1: cannot open shared object file: No such file or directory")
        return real(name, *args, **options)

    monkeypatch.setattr(builtins, "__import__", without_libgl)
    assert main([command]) == 1
    assert "apt install libgl1" in "".join(capsys.readouterr())


def test_having_no_camera_suggests_a_phone(capsys):
    assert main(["cameras"]) == 0
    assert "press Use a phone" in capsys.readouterr().out


def test_on_windows_onnxruntimes_telemetry_is_switched_off_and_a_missing_runtime_is_named(monkeypatch):
    switched = []
    monkeypatch.setattr("onnxruntime.disable_telemetry_events", lambda: switched.append("off"))
    monkeypatch.setattr(opencv, "sys", SimpleNamespace(platform="win32", prefix=sys.prefix))
    monkeypatch.setattr("os.add_dll_directory", switched.append, raising=False)
    opencv.load_opencv()
    assert switched == [sys.prefix, "off"]
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    monkeypatch.delitem(sys.modules, "referee.inference")
    with pytest.raises(RefereeError, match=r"Install the Visual C\+\+ runtime"):
        opencv.load_opencv()

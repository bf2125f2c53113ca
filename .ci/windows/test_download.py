"""The Windows download, used as a parent would. Run these with its own Python, on Windows or under Wine.

DEMO_EVENTS names a file with the output of `referee demo --json` on Linux.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs
import psutil
import pytest

from referee.demo import film_path
from referee.io.photos import save_photo
from referee.io.video import VideoFile
from referee.storage import config_folder
from tests.support.pdfs import page_texts
from tests.support.streams import MjpegServer, wait_for

LAUNCHER = Path(sys.executable).parent.parent / "Start on Windows.bat"
ON_LINUX = [json.loads(line) for line in Path(os.environ["DEMO_EVENTS"]).read_bytes().splitlines()]
NAMES = ["Łucja", "Дмитрий"]  # no one code page has both


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("REFEREE_HOME", str(tmp_path / "Zoë at home"))


def launch(arguments):
    done = subprocess.run(
        f'"{LAUNCHER}" {arguments}', shell=True, capture_output=True, input=b"", timeout=600
    )
    return done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace")


class Window:
    """The referee in a console of its own, whose output goes to two files."""

    def __init__(self, arguments):
        start = f'cmd /c ""{LAUNCHER}" {arguments} --json --no-browser --port 0 >events 2>said"'
        self.folder = Path(tempfile.mkdtemp(dir="."))
        (self.folder / "said").touch()
        self.shell = subprocess.Popen(start, cwd=self.folder, creationflags=subprocess.CREATE_NO_WINDOW)

    def said(self):
        return (self.folder / "said").read_text(errors="replace")

    def hear(self, words):
        wait_for(lambda: words in self.said() or self.shell.poll() is not None, 180)
        assert words in self.said()

    def events(self, kind):
        lines = (self.folder / "events").read_bytes().split(b"\n")[:-1]
        return [event for line in lines if line[:1] == b"{" and (event := json.loads(line))["event"] == kind]

    def press(self, *line):
        keys = [sys.executable, Path(__file__).with_name("console.py"), str(self.shell.pid), *line]
        subprocess.run(keys, check=True, input=b"", capture_output=True)

    def stop(self):
        self.press()
        return wait_for(lambda: self.events("end"))[-1]


@contextmanager
def window(arguments):
    opened = Window(arguments)
    try:
        opened.hear("Ctrl-C stops")
        yield opened
        wait_for(lambda: not (config_folder() / ".page").exists())  # the last thing that it does
        assert "Traceback" not in opened.said()
    finally:
        print(opened.said())
        with suppress(psutil.Error):  # after Ctrl-C, cmd asks whether to end the batch file
            for program in psutil.Process(opened.shell.pid).children(recursive=True):
                program.kill()
        opened.shell.kill()


def test_the_demo_gives_the_same_events_as_on_linux():
    status, events, said = launch("demo --json")
    assert status == 0, said
    assert [*map(json.loads, events.splitlines())] == ON_LINUX and len(ON_LINUX) > 3


def test_live_play_with_typed_names_is_stopped_by_ctrl_c_then_resumed_and_printed():
    first = next(event for event in ON_LINUX if event["event"] == "turn")
    frames = VideoFile(film_path("standard")).frames()
    pictures = [next(frames).jpeg for _ in range(int(10 * first["t"]) + 2)]
    with MjpegServer(pictures, rate=5) as stream:
        stream.hold_at = 0
        with window(f"--camera {stream.url}") as referee:
            referee.press(f"names {', '.join(NAMES)}")
            stream.hold_at = None
            (turn,) = wait_for(lambda: referee.events("turn"), 180)
            assert turn["hands"] == first["hands"] and all(name in turn["message"] for name in NAMES)
            assert referee.stop()["scores"] == first["scores"]
    with window("--camera browser --resume") as referee:
        referee.press("enter 2 2 3 3")
        (turn,) = wait_for(lambda: referee.events("turn"))
        assert turn["turn"] == 2 and NAMES[1] in turn["message"]
        referee.stop()
    status, _, said = launch(f'report {NAMES[1]} --out "déjà vu.pdf"')
    assert status == 0, said
    assert NAMES[1] in page_texts(Path("déjà vu.pdf").read_bytes())[0]


def test_a_second_start_finds_the_first_whose_page_makes_a_shortcut():
    link = platformdirs.user_desktop_path() / "Referee.lnk"
    if link.exists():
        pytest.skip("this desktop has a shortcut of its own")
    with window("--camera browser") as referee:
        page = re.search(r"page is at (http://[\d.:]+)/", referee.said())[1]
        status, _, said = launch("--no-browser")
        assert status == 0 and "already running" in said and page in said
        asking = urllib.request.Request(
            f"{page}/shortcut", b"{}", {"Content-Type": "application/json", "Origin": page}
        )
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(asking).close()
        referee.stop()
    content = link.read_bytes()
    link.unlink()
    assert any(LAUNCHER.name.encode(kind) in content for kind in ("ascii", "utf-16-le"))


def test_a_wildcard_is_expanded():
    first = next(event for event in ON_LINUX if event["event"] == "turn")
    picture = next(frame for frame in VideoFile(film_path("standard")).frames() if frame.t >= first["t"])
    for name in ("été 1.jpg", "été 2.jpg"):
        save_photo(Path(name), picture.image)
    status, lines, said = launch("read *.jpg --json")
    assert status == 0, said
    assert [len(json.loads(line)["cards"]) for line in lines.splitlines()] == [4, 4]


def test_the_doctor_finds_no_fault_and_a_mistake_keeps_its_status():
    status, findings, _ = launch("doctor")
    assert status == 0, findings
    assert launch("--players")[0] == 2


def test_a_closed_pipe_is_no_failure():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-I", "-m", "referee", "demo", "--json"]
    done = subprocess.run(command, input=b"", stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert done.returncode == 0 and b"referee:" not in done.stderr

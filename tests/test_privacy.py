"""No command opens a connection that the user did not name. strace sees native libraries' too."""

import os
import re
import signal
import subprocess
import sys
import urllib.request

import psutil
import pytest

from referee.demo import film_path
from referee.io.photos import save_photo
from referee.io.video import VideoFile
from tests.support.shared import program
from tests.support.streams import MjpegServer, as_jpeg
from tests.support.videos import clock_picture, write_clock_video

# What each command is run with, and the exit statuses that show it got as far as its work.
RUNS = {
    "replay": ("clock.avi --out out.mp4 --save", {0}),
    "read": ("table.jpg --out drawn", {0}),
    "demo": ("--json", {0}),
    "print": ("cards --out cards.pdf", {0}),
    "calibrate": ("table.jpg", {0, 1}),
    "learn": ("ours table.jpg --yes", {0, 1}),
    "report": ("", {0, 1}),
    "forget": ("Ada --yes", {0, 1}),
    "rename": ("Ada Ben", {0, 1}),
    "cameras": ("", {0}),
    "doctor": ("", {0}),
}


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    write_clock_video(folder / "clock.avi", seconds=1)
    save_photo(folder / "table.jpg", next(VideoFile(film_path("standard")).frames(start=5)).image)
    return folder


@pytest.fixture
def traced(inputs, tmp_path):
    strace = program("strace")
    if subprocess.run([strace, "-o", os.devnull, "true"]).returncode:
        pytest.skip("strace is not allowed here")
    # The tests' own setting would hide it if the product failed to turn telemetry off.
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    calls = "trace=connect,bind,sendto,sendmsg,sendmmsg"
    spy = [strace, "--follow-forks", "--seccomp-bpf", "-e", calls, "-o", tmp_path / "calls"]

    def start(*arguments):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
        command = [*spy, sys.executable, "-m", "referee", *arguments]
        return psutil.Popen(command, cwd=inputs, env=environment, encoding="utf-8", **pipes)

    return start


def addresses(folder):
    """Each call that named an internet address, a name server's included."""
    pattern = r'(\w+)\(.*sin6?_port=htons\((\d+)\)[^"]*"([^"]+)"'
    return {
        (call, host, int(port)) for call, port, host in re.findall(pattern, (folder / "calls").read_text())
    }


def test_every_command_is_covered():
    from referee.cli.main import COMMANDS

    assert {*RUNS, "class"} == set(COMMANDS)


@pytest.mark.parametrize("command", RUNS)
def test_a_command_touches_no_network(traced, tmp_path, command):
    arguments, statuses = RUNS[command]
    process = traced(command, *arguments.split())
    errors = process.communicate()[1]
    assert process.returncode in statuses and "Traceback" not in errors, errors
    assert addresses(tmp_path) == set()


def test_a_playlist_is_not_followed(traced, tmp_path):
    with MjpegServer([as_jpeg(clock_picture(0))]) as server:
        playlist = f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{server.url}.ts\n#EXT-X-ENDLIST\n#\0"
        (tmp_path / "list.m3u8").write_text(playlist)
        process = traced("replay", tmp_path / "list.m3u8")
        process.communicate()
    assert process.returncode == 1 and addresses(tmp_path) == set()


def test_live_play_reaches_only_the_named_camera_and_listens_only_on_loopback(traced, tmp_path):
    with MjpegServer([as_jpeg(clock_picture(0))]) as server:
        process = traced("--camera", server.url, "--no-browser", "--port", "0")
        try:
            page = next(found[0] for line in process.stderr if (found := re.search(r"http://\S+:\d+/", line)))
            urllib.request.build_opener(urllib.request.ProxyHandler({})).open(page).close()
        finally:
            for child in process.children():
                child.send_signal(signal.SIGINT)
            process.communicate()
    assert addresses(tmp_path) == {("connect", "127.0.0.1", server.port), ("bind", "127.0.0.1", 0)}


def test_a_class_listens_only_on_loopback_unless_it_is_shared(traced, tmp_path):
    process = traced("class", "--tables", "2", "--no-browser", "--port", "0")
    try:
        assert any("Table 2" in line for line in process.stderr)
    finally:
        for child in process.children():
            child.send_signal(signal.SIGINT)
        process.communicate()
    assert addresses(tmp_path) == {("bind", "127.0.0.1", 0)}

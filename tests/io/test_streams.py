import io
import random
import socket
import threading
import time
import traceback
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer

import cv2
import pytest

from referee.errors import RefereeError, UsageError
from referee.io.address import without_secrets
from referee.io.camera import Camera
from referee.io.mjpeg import MjpegFeed
from tests.support.rtsp import RtspServer
from tests.support.streams import MjpegServer, as_jpeg, wait_for
from tests.support.videos import clock_picture, ffmpeg, is_upright, time_shown, write_clock_video

PICTURES = [as_jpeg(clock_picture(n / 10)) for n in range(31)]


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setattr("referee.io.health.PATIENCE", 0.4)


def until_trouble(camera, kind):
    wait_for(lambda: (camera.read(), camera.trouble and camera.trouble.kind == kind)[1])


def until_well(camera):
    return wait_for(lambda: (frame := camera.read()) and not camera.trouble and frame)


@contextmanager
def answering(reply, then_dripping=b""):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.wfile.write(reply)
            with suppress(OSError):
                while then_dripping:  # until the other end hangs up
                    self.wfile.write(then_dripping)
                    time.sleep(0.05)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.mark.parametrize(
    ("fault", "kind"), [("stalled", "lost"), ("unplugged", "lost"), ("black", "black"), ("frozen", "frozen")]
)
def test_a_fault_is_noticed_and_play_goes_on_after_it(fault, kind):
    with MjpegServer(PICTURES) as server, Camera(server.url) as camera:
        before = until_well(camera)
        setattr(server, fault, True)
        until_trouble(camera, kind)
        setattr(server, fault, False)
        after = until_well(camera)
    assert after.t > before.t and is_upright(after.image)


def test_a_connection_that_stays_silent_is_replaced(monkeypatch):
    monkeypatch.setattr("referee.io.streams._SILENCE_SECONDS", 1)
    with MjpegServer(PICTURES) as server, Camera(server.url):
        server.stalled = True
        wait_for(lambda: server.connections > 1)


def test_a_slow_reader_gets_the_newest_picture():
    with MjpegServer(PICTURES, rate=50) as server, Camera(server.url) as camera:
        wait_for(lambda: server.finished)
        ended = camera.now
        wait_for(lambda: camera.now > ended + 1)
        assert time_shown(until_well(camera).image) == 3


def test_black_pictures_are_kept_from_the_referee():
    with MjpegServer(PICTURES) as server:
        server.black = True
        with Camera(server.url) as camera:
            frames = []
            wait_for(
                lambda: frames.append(camera.read()) or (camera.trouble and camera.trouble.kind == "black")
            )
    assert not any(frames)


def test_a_phone_that_is_turned_keeps_the_first_size():
    upright = as_jpeg(cv2.rotate(clock_picture(0), cv2.ROTATE_90_CLOCKWISE))
    with MjpegServer([PICTURES[0]]) as server, Camera(server.url) as camera:
        assert until_well(camera).source_jpeg
        server.pictures = [upright]
        turned = wait_for(lambda: (frame := camera.read()) and not frame.source_jpeg and frame)
    assert turned.image.shape == (96, 160, 3)


@pytest.mark.parametrize("fault", ["stalled", "unplugged"])
def test_rtsp_comes_back(tmp_path, fault):
    options = "-c:v libx264 -pix_fmt yuv420p -tune zerolatency -x264-params aud=1:keyint=5"
    ffmpeg("-i", write_clock_video(tmp_path / "a.avi"), *options.split(), tmp_path / "a.h264")
    with RtspServer((tmp_path / "a.h264").read_bytes()) as server, Camera(server.url) as camera:
        assert is_upright(until_well(camera).image)
        setattr(server, fault, True)
        until_trouble(camera, "lost")
        setattr(server, fault, False)
        assert is_upright(until_well(camera).image)


def test_pictures_are_found_however_the_bytes_arrive():
    class Trickle(io.BytesIO):
        def read1(self, _):
            return self.read(chance.choice([1, 2, 7, 900]))

    thumbnail = PICTURES[0][:2] + b"\xff\xe1" + (len(PICTURES[9]) + 2).to_bytes(2, "big") + PICTURES[9]
    sent = [PICTURES[1], thumbnail + PICTURES[0][2:], PICTURES[2][:-40], PICTURES[3]]
    for seed in range(20):
        chance = random.Random(seed)
        feed = MjpegFeed(
            Trickle(b"".join(b"\r\n--x\r\nContent-Length: 5\r\n\r\n" + jpeg for jpeg in sent)), 60
        )
        assert [feed.picture() for _ in iter(feed.advance, False)] == [sent[0], sent[1], None, sent[3]]


def test_a_password_is_used_and_never_shown(capfd):
    with MjpegServer(PICTURES, login="ada:s3/cr@t") as server:
        with Camera(f"http://ada:s3%2Fcr@t@127.0.0.1:{server.port}/video") as camera:
            until_well(camera)
        assert camera.name == f"http://127.0.0.1:{server.port}"
        with pytest.raises(RefereeError, match="name and password"):
            Camera(f"http://ada:wrong@127.0.0.1:{server.port}/video")
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("scheme", ["http", "rtsp"])
@pytest.mark.parametrize("shape", ["a:SECRET@{}/v", "{}/v?pwd=SECRET", "{}/password=SECRET", "a:SECRET/x@{}"])
def test_no_failure_shows_a_password(capfd, scheme, shape):
    with socket.socket() as closed, pytest.raises(RefereeError) as failure:
        closed.bind(("127.0.0.1", 0))
        Camera(f"{scheme}://" + shape.format(f"127.0.0.1:{closed.getsockname()[1]}"))
    assert "SECRET" not in "".join(traceback.format_exception(failure.value)) + capfd.readouterr().err


@pytest.mark.parametrize(
    "address",
    ["a:SECRET@host", "rtsp://a:SECRET", "http://h/?p=x@SECRET", "http://h/SECRET@SECRET", "SECRET"],
)
def test_an_address_that_cannot_be_understood_is_not_repeated(address):
    assert "SECRET" not in without_secrets(address)


@pytest.mark.parametrize(
    ("reply", "says"),
    [
        (b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n<p>", "web page"),
        (b"HTTP/1.0 200 OK\r\nContent-Type: image/jpeg\r\n\r\n", "one picture"),
        (b"HTTP/1.0 404 Not Found\r\n\r\n", "HTTP 404"),
        (b"nonsense\r\n", "Cannot reach"),
    ],
)
def test_an_address_that_is_not_a_stream_says_what_it_is(reply, says):
    with answering(reply) as url, pytest.raises(RefereeError, match=says):
        Camera(url)


def test_a_busy_app_is_not_told_to_use_the_address_that_it_has():
    with answering(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n<h5>DroidCam is Busy</h5>") as url:
        host = "/".join(url.split("/")[:3])
        with pytest.raises(RefereeError, match="Close the other program") as busy:
            Camera(f"{host}/video")
        assert "/video" not in str(busy.value)
        with pytest.raises(RefereeError, match="ending in /video"):
            Camera(host)


@pytest.mark.parametrize(
    ("start", "says"),
    [
        (b"HTTP/1.0 2", "did not finish answering"),
        (b"HTTP/1.0 200 OK\r\nServer: ", "did not finish answering"),
        (b"HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace\r\n\r\n", "no whole picture"),
        (b"HTTP/1.0 200 OK\r\nContent-Type: video/mp2t\r\n\r\n", "no whole picture"),
    ],
)
def test_a_camera_that_drips_is_given_up_on(monkeypatch, start, says):
    for limit in ("_ANSWER_SECONDS", "_PICTURE_SECONDS", "_SILENCE_SECONDS"):
        monkeypatch.setattr(f"referee.io.streams.{limit}", 1)
    with answering(start, then_dripping=b"0") as url, pytest.raises(RefereeError, match=says):
        Camera(url)


def test_neither_a_proxy_nor_a_redirect_takes_it_to_another_host(monkeypatch):
    with MjpegServer(PICTURES) as other:
        monkeypatch.setenv("http_proxy", other.url)
        monkeypatch.setenv("no_proxy", "")
        moved = f"HTTP/1.0 302 Found\r\nLocation: http://localhost:{other.port}/\r\n\r\n"
        with answering(moved.encode()) as url, pytest.raises(RefereeError, match="HTTP 302"):
            Camera(url)
        assert other.connections == 0


def test_a_stream_that_ffmpeg_reads_takes_no_proxy_either(monkeypatch, tmp_path):
    video = write_clock_video(tmp_path / "a.mkv").read_bytes()
    reply = b"HTTP/1.0 200 OK\r\nContent-Type: video/x-matroska\r\n\r\n" + video
    with MjpegServer(PICTURES) as proxy, answering(reply) as url:
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "")
        with Camera(url) as camera:
            assert is_upright(until_well(camera).image)
        assert proxy.connections == 0


def test_https_that_cannot_be_trusted_suggests_http():
    with socket.create_server(("127.0.0.1", 0)) as server:

        def answer_in_plain_http():
            with server.accept()[0] as connection:
                connection.recv(4096)
                connection.sendall(b"HTTP/1.0 400 Bad Request\r\n\r\n")

        threading.Thread(target=answer_in_plain_http, daemon=True).start()
        with pytest.raises(RefereeError, match="http:// address"):
            Camera(f"https://127.0.0.1:{server.getsockname()[1]}/video")


@pytest.mark.parametrize(
    "source", ["game.mp4", "-1", "", "file:///game.mp4", "http://", "http://[", "http://h:x"]
)
def test_what_is_neither_a_number_nor_an_address_is_a_usage_error(source):
    with pytest.raises(UsageError, match="takes a number"):
        Camera(source)

"""Ctrl-C, `kill` and a closed terminal, at the worst moments."""

import signal
import subprocess
import sys

import pytest

from referee.demo import film_path
from referee.io.photos import save_photo
from tests.support.streams import wait_for
from tests.support.videos import clock_picture

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these signals are POSIX's")

# Runs the real command, which signals itself at the first audit event that fits a condition.
SIGNALLING = """
import _signal, sys
number, condition = int(sys.argv.pop(1)), sys.argv.pop(1)
waiting = [compile(condition, "", "eval")]
def hook(event, arguments):
    if waiting and event in ("import", "os.rename") and eval(waiting[0]):
        waiting.clear()
        {send}
sys.addaudithook(hook)
from referee.__main__ import run
sys.exit(run())
"""
PLAINLY = "_signal.raise_signal(number)"
IN_A_FINALISER = "type('Doomed', (), {'__del__': lambda _: _signal.raise_signal(number)})()"


def signalled(number, condition, *arguments, send=PLAINLY, **options):
    program = [sys.executable, "-c", SIGNALLING.format(send=send), str(int(number)), condition]
    return subprocess.run([*program, *arguments], capture_output=True, encoding="utf-8", **options)


@pytest.mark.parametrize("send", [PLAINLY, IN_A_FINALISER], ids=["plainly", "in a finaliser"])
@pytest.mark.parametrize("module", ["argparse", "msgspec", "referee.errors", "numpy", "cv2", "av"])
def test_ctrl_c_during_an_import_is_quiet(module, send):
    command = ("replay", film_path("standard"), "--json")
    done = signalled(signal.SIGINT, f"arguments[0] == {module!r}", *command, send=send)
    assert done.returncode in (0, 130) and "Traceback" not in done.stderr and "referee:" not in done.stderr
    assert '"finished":true' not in done.stdout.replace(" ", "")


def test_ctrl_c_at_our_very_first_import_is_quiet():
    first = "arguments[0] not in ('referee', 'referee.__main__', '__future__')"
    done = signalled(signal.SIGINT, first, "--help")
    assert (done.returncode, done.stderr) == (130, "")


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("SIGHUP", "print chart --out out/a.pdf"),
        ("SIGTERM", "print chart --out out/a.pdf"),
        ("SIGINT", "print chart --out out/a.pdf"),
        ("SIGHUP", "read table.jpg --out out"),
    ],
)
def test_a_signal_leaves_no_part_of_a_file(tmp_path, name, command):
    save_photo(tmp_path / "table.jpg", clock_picture(0))
    number, last_moment = getattr(signal, name), "event == 'os.rename' and '/out/.' in str(arguments[0])"
    done = signalled(number, last_moment, *command.split(), cwd=tmp_path)
    assert done.returncode == 128 + number and "Traceback" not in done.stderr
    assert list((tmp_path / "out").iterdir()) == []


def test_nohup_is_respected(tmp_path):
    def ignore():
        signal.signal(signal.SIGHUP, signal.SIG_IGN)

    command = ("print", "chart", "--out", tmp_path / "a.pdf")
    assert signalled(signal.SIGHUP, "event == 'os.rename'", *command, preexec_fn=ignore).returncode == 0


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_replay_that_is_stopped_keeps_the_old_video(tmp_path, name):
    out = tmp_path / "out" / "game.mp4"
    out.parent.mkdir()
    out.write_text("last week")
    command = [sys.executable, "-m", "referee", "replay", film_path("standard"), "--out", out]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as replay:
        wait_for(lambda: any(path.stat().st_size for path in out.parent.glob(".*")))
        replay.send_signal(getattr(signal, name))
        said = replay.communicate()[1]
    assert "Wrote" not in said and "Traceback" not in said
    assert [path.read_bytes() for path in out.parent.iterdir()] == [b"last week"]

"""Each failure is one line on standard error, with the right exit status."""

import shutil
import socket
import subprocess
import sys
from importlib import resources

import pytest

from referee.cli.main import COMMANDS, main
from referee.demo import film_path
from referee.game import GAMES
from referee.messages.settings import Settings
from tests.support.shared import REPOSITORY


def refusal(capfd, status, *arguments):
    assert main([str(argument) for argument in arguments]) == status
    printed = capfd.readouterr()
    assert printed.out == ""
    (line,) = printed.err.splitlines()
    return line


@pytest.fixture
def dead_stream():
    """An address on a port of our own that nothing listens on."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}/video"


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("--game war --jokers --deck printed", "no jokers"),
        ("--game table", "--table 7"),
        ("--players 5", "2, 3 or 4 players, not 5"),
        ("--players Ada,ada", "Two players are called"),
        ("--game speed --players 3", "for 2 players"),
        ("--game solo --players Ada,Ben", "for 1 player"),
        ("--game three-cards --up-to 2 --players 3", "too few"),
        ("--game war --answers type", "takes --answers show"),
        ("--game speed --answers show", "listen or think"),
        ("--answers type --think 3", "--answers think"),
        ("--think 0", "above 0"),
        ("--up-to five", "--up-to"),
        ("--port 70000", "65535"),
        ("--dance", "--dance"),
    ],
)
@pytest.mark.parametrize("live", [True, False])
def test_options_that_do_not_fit_are_refused_before_anything_is_opened(
    capfd, dead_stream, live, arguments, reason
):
    command = ["--camera", dead_stream] if live else ["replay", "missing.mp4"]
    assert reason in refusal(capfd, 2, *command, *arguments.split(), "--json")


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        ("repaly game.mp4", "`referee replay`"),
        ("game.mp4", "`replay` before"),
        ("replay", "VIDEO"),
        ("--json demo", "command first"),
        ("play", "`referee` alone"),
        ("replay game.mp4 --players Ada, Ben", "need quotes"),
        ("replay game.mp4 --up 10", "Unrecognized arguments: --up"),
    ],
)
def test_a_mistyped_command_gets_a_hint(capfd, arguments, hint):
    assert hint in refusal(capfd, 2, *arguments.split())


def test_a_misplaced_address_is_not_repeated(capfd):
    assert "secret" not in refusal(capfd, 2, "--json", "http://me:secret@127.0.0.1:9/video")


def test_a_camera_that_does_not_answer(capfd, dead_stream):
    assert "127.0.0.1" in refusal(capfd, 1, "--camera", dead_stream, "--json")


@pytest.mark.parametrize("content", [None, b"", b"a shopping list\n", bytes(range(256)) * 9])
def test_a_file_that_is_no_video(capfd, tmp_path, content):
    path = tmp_path / "game\x1b[2J.mp4" if content is None else tmp_path / "game.mp4"
    if content is not None:
        path.write_bytes(content)
    line = refusal(capfd, 1, "replay", path, "--json")
    assert str(tmp_path) in line
    assert line.isprintable()


@pytest.mark.parametrize(("flag", "status"), [("--deck", 2), ("--profile", 1)])
def test_an_unknown_deck_or_profile_is_named(capfd, flag, status):
    assert "kitchen" in refusal(capfd, status, "replay", film_path("standard"), flag, "kitchen")


@pytest.mark.parametrize("command", [["demo"], ["read", "table.jpg"]])
@pytest.mark.parametrize("fault", ["missing", "damaged"])
def test_a_model_that_cannot_be_used(capfd, monkeypatch, tmp_path, command, fault):
    models = shutil.copytree(REPOSITORY / "models/shipped", tmp_path / "models")
    (models / "finder.onnx").unlink()
    if fault == "damaged":
        (models / "finder.onnx").write_bytes(b"half a download")
    installed = resources.files
    monkeypatch.setattr(
        resources, "files", lambda name: models if name == "referee.models" else installed(name)
    )
    assert f"finder.onnx is {fault}" in refusal(capfd, 1, *command, "--json")


def test_a_missing_system_library_is_explained(tmp_path):
    (tmp_path / "cv2.py").write_text("raise ImportError('libGL.so.1: cannot open shared object file')")
    done = subprocess.run(
        [sys.executable, "-m", "referee", "demo"], cwd=tmp_path, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "apt install libgl1" in done.stderr


@pytest.mark.parametrize("arguments", [["--version"], ["--help"], *([name, "--help"] for name in COMMANDS)])
def test_help_and_version(capsys, arguments):
    with pytest.raises(SystemExit, match="0"):
        main(arguments)
    assert "referee" in capsys.readouterr().out


def test_the_help_lists_every_game_without_loading_one():
    code = "import sys, referee.__main__ as command\ntry: command.run()\nfinally: print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code, "--help"], capture_output=True, text=True, check=True)
    *help_lines, modules = done.stdout.splitlines()
    listed = "".join("".join(help_lines).split()).split("--gameGAME")[1].split(";")[0].split(",")
    assert (listed[0], sorted(listed)) == (Settings().game, sorted(GAMES))
    assert not {"msgspec", "numpy", "referee.game"} & set(modules.split())

"""What a double click adds: one referee at a time, and the offer of a shortcut."""

import sys

import pytest

from referee.cli.main import main
from referee.errors import RefereeError
from referee.ui import desktop
from tests.support.commands import Running

QUIETLY = ["--camera", "browser", "--port", "0"]


@pytest.fixture(autouse=True)
def launcher(tmp_path, monkeypatch):
    monkeypatch.setenv(desktop.LAUNCHER_VARIABLE, str(tmp_path / "Zoë's games" / "Start"))
    monkeypatch.setattr("platformdirs.user_desktop_path", lambda: tmp_path)
    return tmp_path / "Zoë's games" / "Start"


@pytest.fixture
def opened(monkeypatch):
    monkeypatch.setattr("webbrowser.open", (urls := []).append)
    return urls


def test_a_second_start_opens_the_running_page_and_a_crash_keeps_nobody_out(opened):
    with Running("--camera", "browser") as first:
        first.hear("Ctrl-C stops")
        first.hear("shortcut")
        assert main(QUIETLY) == 0
        assert opened == [first.page()]
    with desktop.being_first() as is_first:
        assert is_first
        assert main(QUIETLY) == 0
    assert len(opened) == 1  # not the dead one's address, while the next is starting


def test_the_shortcut_is_offered_once_for_each_folder(monkeypatch):
    assert desktop.shortcut_offer() and not desktop.shortcut_offer()
    monkeypatch.setenv(desktop.LAUNCHER_VARIABLE, "elsewhere")
    assert desktop.shortcut_offer()
    monkeypatch.delenv(desktop.LAUNCHER_VARIABLE)
    assert not desktop.shortcut_offer()


@pytest.mark.skipif(sys.platform == "win32", reason="the download's own test makes Windows' kind")
def test_a_shortcut_replaces_an_older_one_but_no_file(launcher, tmp_path):
    link = tmp_path / "Referee"
    link.symlink_to("an older folder")
    desktop.make_shortcut()
    assert link.readlink() == launcher
    link.unlink()
    link.write_text("homework")
    with pytest.raises(RefereeError, match="Referee"):
        desktop.make_shortcut()
    assert link.read_text() == "homework"

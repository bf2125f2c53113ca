"""Being started by a double click: one referee at a time, and a shortcut on the desktop."""

import os
import sys
import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import platformdirs

from referee.errors import RefereeError
from referee.messages.phrase import Phrase
from referee.storage import cannot_write, config_folder, save_atomically
from referee.ui.console import say

LAUNCHER_VARIABLE = "REFEREE_LAUNCHER"  # each launcher puts its own path here


def launcher() -> str:
    """Empty if the referee was started in another way."""
    return os.environ.get(LAUNCHER_VARIABLE, "")


@contextmanager
def being_first() -> Iterator[bool]:
    """False while another that a launcher started is running. A crash leaves no lock behind."""
    from filelock import FileLock, Timeout

    with ExitStack() as held:
        first = True
        try:
            held.enter_context(FileLock(config_folder() / ".page.lock", timeout=0))
            _address_path().unlink(missing_ok=True)
            held.callback(_address_path().unlink, missing_ok=True)
        except Timeout:
            first = False
        except OSError:  # nothing can be saved, which play will say
            pass
        yield first


def note_page(url: str) -> None:
    if launcher():
        with suppress(RefereeError):
            save_atomically(_address_path(), url, private=True)  # it may hold a token


def show_running_page(in_browser: bool) -> None:
    try:
        url = _address_path().read_text(encoding="utf-8")
    except OSError:
        return say(Phrase("desktop.starting"))
    say(Phrase("desktop.running", url=url))
    if in_browser:
        webbrowser.open(url)
    return None


def shortcut_offer() -> Phrase | None:
    """Once for each place that the launcher has been in."""
    offered, place = config_folder() / ".shortcut-offered", os.fsencode(launcher())
    with suppress(OSError, RefereeError):
        if place and not (offered.exists() and offered.read_bytes() == place):
            save_atomically(offered, place)
            return Phrase("desktop.offer")
    return None


def make_shortcut() -> Phrase:
    """It takes the place of an older shortcut, but of nothing else."""
    link = platformdirs.user_desktop_path() / ("Referee.lnk" if sys.platform == "win32" else "Referee")
    try:
        if sys.platform == "win32":
            from referee.ui.windows_link import save_link

            save_link(link, launcher())
        else:
            if link.is_symlink():
                link.unlink()
            link.symlink_to(launcher())
    except OSError as error:
        raise cannot_write(link, error) from error
    return Phrase("desktop.made")


def _address_path() -> Path:
    return config_folder() / ".page"

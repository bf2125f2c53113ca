"""Keeps every test, and every program that it starts, away from the user's own folders and browser."""

import os
import signal
from collections.abc import Iterator
from pathlib import Path

import pytest

import referee.io  # noqa: F401  (silences OpenCV before any test imports it)
from referee.storage import HOME_VARIABLE
from referee.ui.language import choose_language

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
if "PYTEST_XDIST_WORKER" in os.environ:  # the workers fill the cores, so more threads would only spin
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
        os.environ.setdefault(variable, "1")
# Under nohup, or as a background job, the programs that tests start would inherit ignored signals.
for number in signal.Signals:
    if number.name in ("SIGINT", "SIGHUP") and signal.getsignal(number) == signal.SIG_IGN:
        signal.signal(number, lambda *_: None)


@pytest.fixture(scope="session", autouse=True)
def _isolated_session(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    """Covers fixtures that outlive one test."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(HOME_VARIABLE, str(tmp_path_factory.mktemp("home")))
        patch.setenv("BROWSER", "true")
        yield


@pytest.fixture(autouse=True)
def referee_home(tmp_path_factory: pytest.TempPathFactory, monkeypatch: pytest.MonkeyPatch) -> Path:
    """An empty folder that holds this test's `config` and `data`."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv(HOME_VARIABLE, str(home))
    return home


@pytest.fixture(autouse=True)
def _no_language_chosen() -> Iterator[None]:
    """`--language` lasts for the whole process."""
    yield
    choose_language(None)

"""run.py's set-up, and the Mac's launcher with a file on disk for its download."""

import hashlib
import os
import re
import runpy
import shutil
import subprocess
import sys
import tarfile

import pytest

from tests.support.shared import REPOSITORY, program

MAC, WINDOWS = "Start on a Mac.command", "Start on Windows.bat"
RUN = runpy.run_path(str(REPOSITORY / "run.py"))
RETRY = "WARNING: Retrying (Retry(total={}, connect=None)) after connection broken by 'NewConnectionError'\n"
NO_MATCH = "ERROR: No matching distribution found for onnxruntime>=1.17\n"


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        (NO_MATCH, "onnxruntime is not made for Python 3"),
        (RETRY.format(4) + NO_MATCH, "onnxruntime is not made for Python 3"),
        (RETRY.format(0) + NO_MATCH, "internet"),
        ("ERROR: Could not install packages due to an OSError: [Errno 28] No space left", "disk is full"),
        ("ERROR: something new", "could not be installed"),
    ],
)
def test_a_failed_install_names_its_true_cause(said, cause):
    assert cause in RUN["diagnose"](said)


@pytest.mark.parametrize("fault", ["another Python", "cut short", None])
def test_an_environment_is_made_afresh_only_if_it_may_be_to_blame(tmp_path, fault):
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(REPOSITORY / name, tmp_path)
    run = runpy.run_path(str(tmp_path / "run.py"))["set_up"].__globals__
    run["venv"].create(run["ENVIRONMENT"], symlinks=os.name != "nt")
    site = next(run["ENVIRONMENT"].rglob("site-packages"))
    (site / "pip.py").write_text("import sys; sys.version = '3.99'" if fault == "another Python" else "")
    if fault == "cut short":
        run["UNFINISHED"].touch()
    installs = []
    run.update(add_pip=lambda: None, install=installs.append)
    run["set_up"]("")
    run["set_up"]("")
    assert installs == [""] and (site / "pip.py").exists() == (fault is None)
    assert not run["UNFINISHED"].exists()


def test_the_launchers_bring_the_surest_python_and_have_their_systems_line_ends():
    mac, windows = (REPOSITORY / MAC).read_bytes(), (REPOSITORY / WINDOWS).read_bytes()
    pins = [re.findall(r"\b(?:VERSION|BUILD)=([\d.]+)", each.decode("ascii")) for each in (mac, windows)]
    assert pins[0] == pins[1] and pins[0][0].startswith("{}.{}.".format(*RUN["SUREST_PYTHON"]))
    assert b"\r" not in mac and windows.count(b"\r\n") == windows.count(b"\n")
    assert os.access(REPOSITORY / MAC, os.X_OK) and set(RUN["LAUNCHERS"].values()) == {MAC, WINDOWS}


@pytest.fixture
def mac(tmp_path, monkeypatch):
    """The launcher, pinned to an archive that holds this Python. Gives it and the archive."""
    if sys.platform == "win32":
        pytest.skip("it is a shell script")
    program("curl"), program("shasum")
    folder, tools, text = tmp_path / "Zoë's referee (1)", tmp_path / "tools", (REPOSITORY / MAC).read_text()
    version, build = re.findall(r"\b(?:VERSION|BUILD)=([\d.]+)", text)
    name = f"cpython-{version}+{build}-aarch64-apple-darwin-install_only_stripped.tar.gz"
    archive = tmp_path / build / name
    for each in (folder, tools, archive.parent):
        each.mkdir()
    for tool, does in {"uname": "echo arm64", "python3": f'exec "{sys.executable}" "$@"'}.items():
        (tools / tool).write_text(f"#!/bin/sh\n{does}\n")
        (tools / tool).chmod(0o755)
    monkeypatch.setenv("PATH", str(tools), prepend=os.pathsep)
    with tarfile.open(archive, "w:gz") as tar:
        tar.add(tools / "python3", "python/bin/python3")
    text = re.sub("RELEASES=.*", f"RELEASES={tmp_path.as_uri()}", text)
    text = re.sub("SHA256_APPLE=.*", f"SHA256_APPLE={hashlib.sha256(archive.read_bytes()).hexdigest()}", text)
    (folder / MAC).write_text(text)
    (folder / "run.py").write_text("import os, sys; print(os.environ['REFEREE_LAUNCHER'], *sys.argv[1:])")
    return folder / MAC, archive


def start(launcher, *arguments):
    return subprocess.run(["sh", launcher, *arguments], capture_output=True, encoding="utf-8", cwd="/")


def test_the_mac_fetches_python_once_and_starts_from_a_shortcut(mac, tmp_path):
    launcher, archive = mac
    assert start(launcher, "demo").stdout == f"{launcher} demo\n"
    archive.unlink()
    (tmp_path / "Referee").symlink_to(launcher)
    again = start(tmp_path / "Referee")
    assert (again.stdout, again.stderr) == (f"{launcher}\n", "")


def test_a_download_that_fails_is_named_and_the_next_start_mends_it(mac):
    launcher, archive = mac
    whole = archive.read_bytes()
    archive.unlink()
    assert "Check the internet" in start(launcher).stderr
    archive.write_bytes(whole[:-9])
    damaged = start(launcher)
    assert "arrived damaged" in damaged.stderr and (damaged.returncode, damaged.stdout) == (1, "")
    archive.write_bytes(whole)
    assert start(launcher).returncode == 0
    assert len(list((launcher.parent / ".python").iterdir())) == 1

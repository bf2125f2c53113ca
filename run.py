"""Runs the referee from this folder, with nothing installed but Python.

    python run.py [ARGUMENTS]            the `referee` command
    python run.py test [ARGUMENTS]       the tests; with no arguments, on several cores
    python run.py benchmark [NAMES]      the benchmark
    python run.py site --out FOLDER      the referee as a static site, to run in a browser tab

The first run makes a private environment in .venv and installs the libraries there. Later runs are offline.
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from typing import NoReturn

OLDEST_PYTHON = (3, 10)
ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / ("python.exe" if os.name == "nt" else "python"))
DEVELOPER_MODULES = {"test": "pytest", "benchmark": "tests.benchmark", "site": "referee.tab.build"}
MOST_TEST_WORKERS = 4  # each may run a browser and a referee


def main(arguments: "list[str]") -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            "The referee needs Python {}.{} or newer. The README shows how to get it.".format(*OLDEST_PYTHON)
        )
    # The libraries are installed uncompiled, so with this set every start would compile them afresh.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    module = DEVELOPER_MODULES.get(arguments[0]) if arguments else None
    try:
        set_up("test" if module else "")
    except OSError as error:
        sys.exit(f"Cannot set up in {ENVIRONMENT}: {error.strerror}. Move this folder to your own disk.")
    except KeyboardInterrupt:
        sys.exit("Set-up was stopped. Run the same command to finish it.")
    if not module:
        if sys.stderr.isatty() and not shutil.which("referee"):
            typed = f"{'py' if os.name == 'nt' else 'python3'} {sys.argv[0]}"
            print(f"Where a message says `referee`, type `{typed}`.", file=sys.stderr, flush=True)
        hand_over([PYTHON, "-m", "referee", *arguments])
    os.environ["PATH"] = os.pathsep.join([str(PROGRAMS), os.environ.get("PATH", os.defpath)])
    if arguments[0] != "site":  # whose --out is a path from where the user stands
        os.chdir(ROOT)
    hand_over([PYTHON, "-m", module, *(in_parallel() if arguments == ["test"] else arguments[1:])])


def in_parallel() -> "list[str]":
    """One worker more than there are cores, since many tests wait on a stream that plays in real time."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return ["--numprocesses", str(min(cores + 1, MOST_TEST_WORKERS)), "--dist", "worksteal"]


def set_up(extra: str) -> None:
    """Install again only if the list of libraries has changed, or this folder has moved."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()[:16]
    done = [ENVIRONMENT / f"installed-{wanted}{ending}" for ending in ("", f"-{extra}")[: 2 if extra else 1]]
    if done[-1].exists() and Path(PYTHON).exists():
        return
    print("Setting up. This takes a minute or two, once.", file=sys.stderr, flush=True)
    if not succeeds(PYTHON, "-m", "pip", "--version"):
        venv.create(ENVIRONMENT, clear=True, symlinks=os.name != "nt")
        add_pip()
    project = f".[{extra}]" if extra else "."
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--prefer-binary"]
    # Compiling every library's every file would be half of the wait. Python compiles those that it uses.
    if subprocess.call([*install, "--no-compile", "--editable", project], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The libraries could not be installed. Check the internet connection, and run this again.")
    for stale in ENVIRONMENT.glob("installed-*"):
        stale.unlink()
    for marker in done:
        marker.touch()


def add_pip() -> None:
    if not (succeeds(PYTHON, "-m", "ensurepip") or add_debians_pip()):
        sys.exit(
            "This Python comes without pip. Run `sudo apt update && sudo apt install python3-venv` first."
        )


def add_debians_pip() -> bool:
    """Debian and Ubuntu leave pip out of Python. Their package of it can be unpacked without being root."""
    if not shutil.which("apt-get"):
        return False
    with tempfile.TemporaryDirectory() as folder:
        succeeds("apt-get", "download", "python3-pip-whl", cwd=folder)
        for package in Path(folder).glob("*.deb"):
            succeeds("dpkg-deb", "--extract", str(package), folder)
        wheel = next(Path(folder).rglob("pip-*.whl"), None)
        return wheel is not None and succeeds(PYTHON, str(wheel / "pip"), "install", "--no-index", str(wheel))


def succeeds(*command: str, cwd: "str | None" = None) -> bool:
    try:
        return subprocess.run(command, cwd=cwd, capture_output=True).returncode == 0
    except OSError:
        return False


def hand_over(command: "list[str]") -> NoReturn:
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Windows has no exec; Ctrl-C is for the child to answer
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main(sys.argv[1:])

"""Runs the referee from this folder, with nothing installed but Python.

    python run.py [ARGUMENTS]            the `referee` command
    python run.py test [ARGUMENTS]       the tests; with no arguments, on several cores
    python run.py benchmark [NAMES]      the benchmark
    python run.py site --out FOLDER      the referee as a static site, to run in a browser tab

The first run makes a private environment in .venv and installs the libraries there. Later runs are offline.
"""

import hashlib
import itertools
import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
import tempfile
import time
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE, STDOUT
from typing import NoReturn

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

OLDEST_PYTHON = (3, 10)
SUREST_PYTHON = (3, 12)  # it has every wheel on every system, so the launchers bring it
LAUNCHERS = {"win32": "Start on Windows.bat", "darwin": "Start on a Mac.command"}
ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
UNFINISHED, LOG = ENVIRONMENT / "unfinished", ENVIRONMENT / "set-up.log"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / ("python.exe" if os.name == "nt" else "python"))
IS_THIS_PYTHON_WITH_PIP = f"import pip, sys; sys.exit(sys.version != {sys.version!r})"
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
        sys.exit("Set-up was stopped. Start again to finish it.")
    if not module:
        if sys.stderr.isatty() and not shutil.which("referee") and "REFEREE_LAUNCHER" not in os.environ:
            typed = f"{'py' if os.name == 'nt' else 'python3'} {sys.argv[0]}"
            tell(f"Where a message says `referee`, type `{typed}`.")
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
    with taking_turns():
        if done[-1].exists() and Path(PYTHON).exists():
            return
        tell("Setting up. This takes a minute or two, once.")
        # One that was cut short may hold half a library, and another Python's may be the one that failed.
        if UNFINISHED.exists() or not succeeds(PYTHON, "-c", IS_THIS_PYTHON_WITH_PIP):
            venv.create(ENVIRONMENT, clear=True, symlinks=os.name != "nt")
            UNFINISHED.touch()
            add_pip()
        install(extra)
        for stale in [*ENVIRONMENT.glob("installed-*"), UNFINISHED]:
            stale.unlink(missing_ok=True)
        for marker in done:
            marker.touch()


@contextmanager
def taking_turns() -> "Iterator[None]":
    """A second double click must not set up over the first. The lock ends with the process."""
    with Path(__file__).open("rb") as file:
        file.seek(1 << 30)  # past the end, since Windows lets nobody else read what is locked
        for attempt in itertools.count():
            try:
                if sys.platform == "win32":
                    msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
                else:
                    fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except (BlockingIOError, PermissionError):
                if not attempt:
                    tell("Another window is setting up. Waiting for it.")
                time.sleep(0.5)
                continue
            except OSError:  # a network drive may have no locks
                pass
            break
        yield


def install(extra: str) -> None:
    # Compiling every library's every file would be half of the wait. Python compiles those that it uses.
    command = [PYTHON, "-u", "-m", "pip", "install", "--disable-pip-version-check", "--no-compile"]
    # A parent has no compiler, and would wait long to learn it.
    command += ["--prefer-binary", "-e", f".[{extra}]"] if extra else ["--only-binary", ":all:", "-e", "."]
    said = ""
    with subprocess.Popen(command, cwd=ROOT, stdout=PIPE, stderr=STDOUT, text=True, errors="replace") as pip:
        for line in pip.stdout or ():
            said += line
            fetched = re.search(r"Downloading (?:\S*/)?(\w+)-\S+\.whl \((.* MB)\)", line)
            if fetched:
                tell("  Fetching {} ({})".format(*fetched.groups()))
            elif line.startswith("Installing collected"):
                tell("  Unpacking")
    if pip.returncode:
        LOG.write_text(said, encoding="utf-8")
        sys.exit(f"{diagnose(said)} The details are in {LOG}.")


def diagnose(said: str) -> str:
    """pip ends with the same words when it cannot reach the index as when the index has no wheel."""
    if re.search(r"Errno 28|WinError 112", said):
        return "The disk is full. Free 1 GB, and start again."
    if re.search(r"Retry\(total=0|Could not fetch URL|Timeout|ProtocolError|found for setuptools", said):
        return "The libraries could not be fetched. Check the internet connection, and start again."
    lacking = re.search(r"No matching distribution found for ([\w.-]+)|ResolutionImpossible", said)
    if not lacking:
        return "The libraries could not be installed."
    launcher = LAUNCHERS.get(sys.platform)
    if "REFEREE_LAUNCHER" in os.environ or (sys.version_info[:2] == SUREST_PYTHON and not launcher):
        remedy = "See docs/installing.md for the systems that the referee runs on."
    elif launcher:
        remedy = f'Double-click "{launcher}", which brings a Python that fits.'
    else:
        remedy = "Run this again with Python {}.{}.".format(*SUREST_PYTHON)
    python = "Python {}.{} on {}".format(*sys.version_info[:2], sysconfig.get_platform())
    return f"{lacking[1] or 'A library'} is not made for {python}. {remedy}"


def tell(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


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

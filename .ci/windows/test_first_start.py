"""The launcher in a checkout, under Wine: it fetches a Python, and pip really installs the libraries.

The Python is the download's own, less its libraries and the Visual C++ runtime, as the real one comes.
Wine has no curl or tar, and its certutil does nothing, so each has a stand-in. SOURCE names the checkout.
"""

import hashlib
import itertools
import os
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

STAND_INS = {
    "curl": "shutil.copy(os.environ['ARCHIVE'], sys.argv[sys.argv.index('--output') + 1])",
    "certutil": "print(hashlib.sha256(open(sys.argv[2], 'rb').read()).hexdigest())",
    "tar": "shutil.unpack_archive(sys.argv[2], filter='data')",
}


def test_the_first_start_survives_bad_downloads_and_an_interruption(tmp_path, monkeypatch):
    def is_bare(member):
        return None if re.search("site-packages|msvcp140|__pycache__", member.name) else member

    with tarfile.open(archive := tmp_path / "python.tar.gz", "w:gz", compresslevel=0) as tar:
        tar.add(Path(sys.executable).parent, "python", filter=is_bare)
    for tool, does in STAND_INS.items():
        (tmp_path / f"{tool}.py").write_text(f"import hashlib, os, shutil, sys; {does}")
        (tmp_path / f"{tool}.bat").write_text(f'@"%STAND_IN_PYTHON%" -I "%~dp0{tool}.py" %*\n')
    monkeypatch.setenv("STAND_IN_PYTHON", sys.executable)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("REFEREE_HOME", str(tmp_path / "home"))
    launcher = shutil.copytree(os.environ["SOURCE"], tmp_path / "Zoë's referee (1)") / "Start on Windows.bat"
    pin = b"SHA256=" + hashlib.sha256(archive.read_bytes()).hexdigest().encode()
    launcher.write_bytes(re.sub(rb"SHA256=\w+", pin, launcher.read_bytes()))

    starts = itertools.count()

    def start(fetching):
        monkeypatch.setenv("ARCHIVE", str(fetching))
        # Wine's desktop would inherit a pipe, and hold it open for good.
        with (said := tmp_path / f"said-{next(starts)}").open("wb") as file:
            done = subprocess.run(f'"{launcher}" doctor', shell=True, input=b"", stdout=file, stderr=file)
        return done.returncode, said.read_text(errors="replace")

    status, said = start(tmp_path / "nothing")
    assert status == 1 and "Check the internet" in said, said
    status, said = start(tmp_path / "tar.py")
    assert status == 1 and "arrived damaged" in said, said
    (launcher.parent / ".python" / "part-1" / "python").mkdir(parents=True)  # as a closed window leaves it
    status, said = start(archive)
    assert status == 0 and "Unpacking" in said and "ms to read" in said, said
    assert len([*(launcher.parent / ".python").iterdir()]) == 1
    status, said = start(tmp_path / "nothing")
    assert status == 0 and "Setting up" not in said, said

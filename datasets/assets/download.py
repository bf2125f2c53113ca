"""Unpacks Debian and npm packages into a folder, without installing them."""

import subprocess
import tarfile
from pathlib import Path


def debian(package: str, downloads: Path) -> Path:
    folder = downloads / package
    if not folder.exists():
        subprocess.run(["apt-get", "download", "-qq", package], cwd=downloads, check=True)
        archive = next(downloads.glob(f"{package}_*.deb"))
        subprocess.run(["dpkg", "-x", archive, folder], check=True)
        archive.unlink()
    return folder


def npm(package: str, downloads: Path) -> Path:
    folder = downloads / package.replace("/", "-")
    if not folder.exists():
        packed = subprocess.run(
            ["npm", "pack", "--silent", package], cwd=downloads, check=True, capture_output=True, text=True
        )
        with tarfile.open(downloads / packed.stdout.strip()) as archive:
            archive.extractall(folder, filter="data")
    return folder / "package"

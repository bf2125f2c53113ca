"""Things outside the repository that some tests use. Without them those tests skip, and say why."""

import shutil
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).resolve().parents[2]
FIXTURES = REPOSITORY / "tests" / "fixtures"
MEASURING_DATA = REPOSITORY.parent / "shared" / "data"


def shared_data(relative: str) -> Path:
    """A file or folder of the measuring set, such as "films/plain.mp4"."""
    path = MEASURING_DATA / relative
    if not path.exists():
        pytest.skip(f"the measuring set is not beside this checkout ({relative})")
    return path


def program(name: str) -> str:
    """The full path of a program on PATH."""
    return shutil.which(name) or pytest.skip(f"{name} is not installed")

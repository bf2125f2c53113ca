"""What can be checked of the site without fetching its libraries."""

import hashlib
import re
import sys
from importlib import import_module
from types import ModuleType

import pytest

from referee.errors import RefereeError
from referee.tab import build, packages
from referee.text import LANGUAGES, catalogue_of
from tests.support.shared import REPOSITORY
from tests.support.site import hosting

PACKAGE = REPOSITORY / "referee"


def test_a_folder_that_holds_other_things_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("the school's own")
    with pytest.raises(RefereeError, match="holds other things"):
        build.build(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["the school's own"]


def test_a_package_is_refused_unless_it_is_the_pinned_one(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    (tmp_path / "library.whl").write_bytes(b"altered")
    with hosting(tmp_path) as host:
        for name, words in ("library.whl", "not the file that was pinned"), ("gone.whl", "Cannot fetch"):
            with pytest.raises(RefereeError, match=words):
                packages.Package(host.url + name, hashlib.sha256(b"pinned").hexdigest(), "MIT").files()
    assert not (tmp_path / "cache").exists()


def test_all_of_opencv_that_the_watcher_reader_and_camera_check_use_is_bridged(monkeypatch):
    sources = [path for part in ("watcher", "reader", "placement") for path in (PACKAGE / part).glob("*.py")]
    used = {name for path in sources for name in re.findall(r"cv2\.(\w+)", path.read_text("utf-8"))}
    monkeypatch.setitem(sys.modules, "_imaging", ModuleType("_imaging"))  # a tab's own
    assert len(used) > 30
    assert not used - set(dir(import_module("referee.tab.bridges.opencv")))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_tab_s_own_wording_replaces_entries_that_exist(language):
    words = catalogue_of(language, False)
    for key, template in words.entry("tab.instead").items():
        assert re.findall(r"{\w+}", template) == re.findall(r"{\w+}", words.entry(key.replace("/", ".")))

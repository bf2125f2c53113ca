"""Fetching the speech model, from a hub on loopback that holds small files."""

import hashlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from referee.errors import RefereeError
from referee.hearing import model

FILES = {"words.json": b"words" * 100, "onnx/network.onnx": b"weights" * 100_000}
PINS = [model.Pin(name, len(data), hashlib.sha256(data).hexdigest()) for name, data in FILES.items()]


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """The folder that it serves."""
    folder = tmp_path / model.REPOSITORY / "resolve" / model.REVISION
    (folder / "onnx").mkdir(parents=True)
    for name, data in FILES.items():
        (folder / name).write_bytes(data)
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv(model.FOLDER_VARIABLE, raising=False)
        monkeypatch.setattr(model, "PINS", PINS)
        yield folder
        server.shutdown()


def kept():
    return sorted(path.name for path in model.model_folder().rglob("*") if path.is_file())


def test_it_is_fetched_once_with_its_progress(hub):
    shares = []
    assert model.needs_fetching()
    model.fetch(shares.append)
    assert len(shares) > 2 and shares == sorted(shares) and shares[-1] == 1
    assert not model.needs_fetching()
    assert [model.verified(pin).read_bytes() for pin in PINS] == [*FILES.values()]


@pytest.mark.parametrize(
    ("served", "words"),
    [
        (b"Weights" * 100_000, "did not arrive whole"),
        (b"weights", "did not arrive whole"),
        (None, "not be fetched"),
    ],
    ids=["changed", "cut short", "gone"],
)
def test_only_the_pinned_file_is_kept_and_the_next_try_gets_the_rest(hub, served, words):
    network = hub / PINS[1].name
    network.write_bytes(served) if served else network.unlink()
    with pytest.raises(RefereeError, match=words):
        model.fetch()
    assert kept() == ["words.json"] and model.needs_fetching()
    network.write_bytes(FILES[PINS[1].name])
    (hub / "words.json").unlink()
    model.fetch()
    assert kept() == ["network.onnx", "words.json"]


def test_a_named_folder_is_checked_and_never_fetched_into(hub, monkeypatch):
    monkeypatch.setenv(model.FOLDER_VARIABLE, str(hub))
    assert model.verified(PINS[0]) == hub / "words.json"
    (hub / "words.json").write_bytes(b"other words")
    (hub / PINS[1].name).unlink()
    assert not model.needs_fetching()
    for pin, words in zip(PINS, ("not the speech model's own file", "Cannot read"), strict=True):
        with pytest.raises(RefereeError, match=words):
            model.verified(pin)

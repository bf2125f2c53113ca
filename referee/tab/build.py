"""`python3 run.py site --out FOLDER`: the referee as static files, for any host and any sub-path.

Every file but the three at the top is named by its content, so a browser keeps it for good, and an update
fetches only what has changed.
"""

import argparse
import gzip
import hashlib
import json
import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import resources
from pathlib import Path

import cv2
import numpy as np

from referee.demo import film_path
from referee.errors import RefereeError
from referee.messages.phrase import Phrase
from referee.ranks import RANKS
from referee.storage import cannot_write, save_atomically
from referee.tab import packages
from referee.text import ENGLISH, LANGUAGES, catalogue_of
from referee.ui.page.static_routes import STATIC, words_module

Files = dict[str, bytes]

OWN = Path(__file__).with_name("static")
LIBRARY, PACKAGES = "/lib/python3.14", "/lib/python3.14/site-packages"
# What the referee never imports, or imports only where a tab does not go.
_UNUSED = re.compile(
    r"(^|/)(tests|__pycache__)/|\.(pyi|pxd|pyx|[ach]|cpp|typed|mp4)$|\.dist-info/|_tests\.cp"
    r"|^numpy/(random|f2py|testing|typing|polynomial|_pyinstaller)/|lapack_lite|^reportlab/(graphics|fonts/[^V])"
    r"|^(unittest|xmlrpc|wsgiref|sqlite3|_pyrepl|zoneinfo|pydoc|doctest|pdb|imaplib|mailbox)\b"
    r"|^encodings/(?!__init__|aliases|ascii|utf_|latin_1|cp1252|cp437|charmap|idna|punycode|mac_roman|.*escape)"
    r"|^referee/(tab/static|ui/page/static/\w+)/"
)
_OURS = re.compile(r"(app|file)-[0-9a-f]{12}\b")


def build(out: Path) -> None:
    if out.exists() and (
        not out.is_dir() or (any(out.iterdir()) and not (out / "service-worker.js").exists())
    ):
        raise RefereeError(Phrase("tab.build.occupied", folder=out))
    site = _site()
    for name, content in site.items():  # the top files last, so that a site being served is always whole
        save_atomically(out / name, content)
    current = {name.split("/")[0] for name in site}
    for old in (path for path in out.iterdir() if _OURS.match(path.name) and path.name not in current):
        try:
            shutil.rmtree(old) if old.is_dir() else old.unlink()
        except OSError as error:
            raise cannot_write(old, error) from error


def _site() -> Files:
    with ThreadPoolExecutor() as threads:
        pyodide, onnx, *_ = threads.map(packages.Package.files, packages.ALL)
        contents = {
            "pyodide": pyodide["pyodide.asm.wasm"],
            "onnxruntime": onnx["dist/ort-wasm-simd-threaded.wasm"],
            **_python_packs(packages.unzipped(pyodide["python_stdlib.zip"])),
        }
        # Many hosts compress only text. The ending keeps the others from unpacking it on the way.
        squeezed = threads.map(lambda content: gzip.compress(content, mtime=0), contents.values())
        large = {f"{name}.pack": content for name, content in zip(contents, squeezed, strict=True)}
    large |= {f"{deck}.mp4": film_path(deck).read_bytes() for deck in RANKS}
    names = {name: f"file-{_digest({name: content})}-{name}" for name, content in large.items()}
    about = {
        "files": {name: {"url": f"../{names[name]}", "size": len(large[name])} for name in large},
        "python": json.loads(pyodide["pyodide-lock.json"])["info"],
        "words": {language: catalogue_of(language, False).entry("tab.page") for language in LANGUAGES},
    }
    libraries = {
        "pyodide.js": pyodide["pyodide.mjs"],
        "pyodide-core.js": pyodide["pyodide.asm.mjs"],
        "licences.txt": b"".join(package.credit() for package in packages.ALL),
        "onnxruntime.js": _modest(onnx["dist/ort-wasm-simd-threaded.mjs"]),
    }
    app = {
        **_under("static", _files_in(STATIC)),
        **_under("libraries", libraries),
        **_under("tab", _files_in(OWN)),
        "catalogue.js": _relayed(words_module().decode()),
        "site.js": f"export default {json.dumps(about)};\n".encode(),
        "icon.png": _icon(),
    }
    folder = f"app-{_digest(app)}"
    top = {name: app.pop(f"tab/{name}").decode() for name in ("index.html", "service-worker.js")}
    site = {names[name]: content for name, content in large.items()}
    site |= _under(folder, {name: _relocated(name, content, folder) for name, content in app.items()})
    index = top["index.html"].replace("{app}", folder)
    index = re.sub(r"\{(\w+\.[\w.]+)\}", lambda key: ENGLISH(key[1]), index)
    site["manifest.webmanifest"] = _manifest(folder)
    keeper = top["service-worker.js"].replace("FILES = []", f"FILES = {json.dumps(list(site))}")
    keeper = keeper.replace('INDEX = ""', f"INDEX = {json.dumps(index)}")
    return site | {"index.html": index.encode(), "service-worker.js": keeper.encode()}


def _python_packs(standard_library: Files) -> Files:
    """The worker's file system. The referee's own code changes most often, and so is apart."""
    shipped = {
        name: _files_in(Path(str(resources.files(name)))) for name in ("referee.models", "referee.presets")
    }
    own = _under("referee", _files_in(OWN.parents[1])) | _under("referee/presets", shipped["referee.presets"])
    font = {"DejaVuSans-Bold.ttf": packages.DEJAVU.files()["ttf/DejaVuSans-Bold.ttf"]}
    paper = packages.REPORTLAB.files() | packages.HARFBUZZ.files()
    libraries = packages.NUMPY.files() | packages.MSGSPEC.files()
    return {
        "python": _packed({LIBRARY: standard_library, PACKAGES: libraries}),
        "referee": _packed({PACKAGES: own}),
        "models": _packed({f"{PACKAGES}/referee/models": shipped["referee.models"]}),
        "paper": _packed({PACKAGES: paper, "/usr/share/fonts": font}),
    }


def _packed(folders: dict[str, Files]) -> bytes:
    """A line of JSON with each file's size, then the files. `static/packs.js` reads it."""
    files = {
        f"{folder}/{name}": content
        for folder, within in folders.items()
        for name, content in within.items()
        if not _UNUSED.search(name)
    }
    sizes = json.dumps({name: len(content) for name, content in files.items()})
    return b"".join([sizes.encode(), b"\n", *files.values()])


def _modest(onnxruntime: bytes) -> bytes:
    """It would reserve 4 GB of shared memory, which iOS refuses. This is 512 MB."""
    assert onnxruntime.count(b"maximum:65536,") == 1
    return onnxruntime.replace(b"maximum:65536,", b"maximum:8192,")


def _relayed(words: str) -> bytes:
    """The words' module depends on the screen's language, so the worker serves it, and this hands it on."""
    names = ", ".join(re.findall(r"(?:const|,) (\w+) = ", words.partition("export default")[0]))
    return (
        f"export const {{ {names} }} = globalThis.words;\nexport default globalThis.words.default;\n".encode()
    )


def _relocated(name: str, content: bytes, folder: str) -> bytes:
    """The installed page stands at the root of its server."""
    if not name.endswith(".js") or name.startswith(("libraries/", "tab/")):
        return content
    catalogue = f'from "{"../" * name.count("/")}catalogue.js"'.encode()
    return content.replace(b'from "/catalogue.js"', catalogue).replace(
        b'"/static/', f'"{folder}/static/'.encode()
    )


def _manifest(folder: str) -> bytes:
    colour, name = "#fdf1dc", ENGLISH("page.frame.title")
    icons = [{"src": f"{folder}/icon.png", "sizes": "512x512", "type": "image/png"}]
    looks = {"display": "standalone", "background_color": colour, "theme_color": colour, "icons": icons}
    return json.dumps({"name": name, "start_url": ".", **looks}).encode()


def _icon() -> bytes:
    """Like icon.svg. An iPad's home screen takes only a PNG."""
    icon, ink = np.full((512, 512, 3), (220, 241, 253), np.uint8), (64, 33, 42)
    for middle, angle, colour in ((205, 256), -12, (196, 104, 22)), ((300, 256), 9, (51, 201, 255)):
        corners = cv2.boxPoints((middle, (160, 230), angle)).round().astype(np.int32)
        cv2.fillConvexPoly(icon, corners, colour)
        cv2.polylines(icon, [corners], True, colour, 56, cv2.LINE_AA)
    for across, down in (49, 36), (-36, 49):
        cv2.line(icon, (300 - across, 256 - down), (300 + across, 256 + down), ink, 32, cv2.LINE_AA)
    return cv2.imencode(".png", icon)[1].tobytes()


def _files_in(folder: Path) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _under(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}


def _digest(files: Files) -> str:
    return hashlib.sha256(b"\0".join(name.encode() + content for name, content in files.items())).hexdigest()[
        :12
    ]


def main() -> None:
    parser = argparse.ArgumentParser("run.py site", description="Builds the referee as a static site.")
    parser.add_argument("--out", type=Path, required=True, metavar="FOLDER")
    out = parser.parse_args().out
    try:
        build(out)
    except RefereeError as error:
        sys.exit(str(error))
    print(ENGLISH("tab.build.done", folder=out))


if __name__ == "__main__":
    main()

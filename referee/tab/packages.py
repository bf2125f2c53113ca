"""The libraries that a site is made from: pinned, fetched once, and checked against their hashes."""

import hashlib
import io
import re
import tarfile
import urllib.request
import zipfile
from functools import cache
from http.client import HTTPException
from typing import NamedTuple

import platformdirs

from referee.errors import RefereeError
from referee.messages.phrase import Phrase
from referee.storage import save_atomically

_NPM, _PYPI = "https://registry.npmjs.org", "https://files.pythonhosted.org/packages"
_WASM = "pyemscripten_2026_0_wasm32.whl"
_PATIENCE_S = 120


class Package(NamedTuple):
    url: str
    sha256: str
    licence: str

    @cache  # noqa: B019  (there are only these few)
    def files(self) -> dict[str, bytes]:
        archive = self._archive()
        if self.url.endswith(".whl"):
            return unzipped(archive)
        with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
            members = ((member.name, tar.extractfile(member)) for member in tar)
            return {name.removeprefix("package/"): file.read() for name, file in members if file}

    def credit(self) -> bytes:
        """Where it came from, its licence's name, and any licence texts that it holds."""
        texts = (text for name, text in self.files().items() if re.search(r"(?i)licen[cs]e[^/]*$", name))
        return b"\n\n".join([f"==== {self.url} ({self.licence})".encode(), *texts, b""])

    def _archive(self) -> bytes:
        kept = platformdirs.user_cache_path("referee", appauthor=False) / self.sha256
        if kept.is_file() and self._is(archive := kept.read_bytes()):
            return archive
        try:
            with urllib.request.urlopen(self.url, timeout=_PATIENCE_S) as response:
                archive = response.read()
        except (OSError, HTTPException) as error:
            raise RefereeError(Phrase("tab.build.unreachable", url=self.url, cause=error)) from error
        if not self._is(archive):
            raise RefereeError(Phrase("tab.build.altered", url=self.url))
        save_atomically(kept, archive)
        return archive

    def _is(self, archive: bytes) -> bool:
        return hashlib.sha256(archive).hexdigest() == self.sha256


def unzipped(archive: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(archive)) as folder:
        return {name: folder.read(name) for name in folder.namelist() if not name.endswith("/")}


PYODIDE = Package(
    f"{_NPM}/pyodide/-/pyodide-314.0.8.tgz",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    "MPL-2.0 AND PSF-2.0",
)
ONNXRUNTIME = Package(
    f"{_NPM}/onnxruntime-web/-/onnxruntime-web-1.31.1.tgz",
    "bdccdb9fbb9ab537247c0c734e9b1d2b1b338b4f2a09faa58f0dc1cfa27c312c",
    "MIT",
)
DEJAVU = Package(
    f"{_NPM}/dejavu-fonts-ttf/-/dejavu-fonts-ttf-2.37.3.tgz",
    "b7013ac58f9225250619db82cfb72e99c37ca8195f2b5a06a9e6a95bc5e1c84a",
    "Bitstream-Vera",
)
NUMPY = Package(
    f"{_PYPI}/03/bb/0b255999cbec85fd50dbfcbc231f2a4c2ad074e5684621e172ecb3740c42/numpy-2.6.0-cp314-cp314-{_WASM}",
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    "BSD-3-Clause",
)
MSGSPEC = Package(
    f"{_PYPI}/fa/33/67509d508c2ba46e7ddf00237259e4164dcebabc4650930bc432ccf57946/msgspec-0.23.0-cp314-cp314-{_WASM}",
    "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831",
    "BSD-3-Clause",
)
HARFBUZZ = Package(
    f"{_PYPI}/56/87/e6798208c005e89035950f6e878076557d1702946174085ea0637e07008c/uharfbuzz-0.57.0-cp311-abi3-{_WASM}",
    "430b78efc0cff3365461ff79e0d0a944cda17253171d5a4f8cf4615ebde08541",
    "Apache-2.0",
)
REPORTLAB = Package(
    f"{_PYPI}/41/aa/4816e6962bf88ec5c73185a5bd2b5185cfe76c1768c26ab2977e46950064/reportlab-5.2.0-py3-none-any.whl",
    "f4a845887546f3df3fe67b5efc48742daa3bf5540a756921e1e3253f0cd70629",
    "BSD-3-Clause",
)
ALL = PYODIDE, ONNXRUNTIME, DEJAVU, NUMPY, MSGSPEC, HARFBUZZ, REPORTLAB

"""Runs in the browser: fetch a big library when something first imports it.

Pyodide fetches only what a cell itself imports, and not what oandx then does.
"""

import sys
import sysconfig
from hashlib import sha256
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from io import BytesIO
from urllib.parse import urljoin, urlsplit
from zipfile import ZipFile

from oandx.course.publish.lite.carry_on import NotDownloaded, carry_on_without

LIBRARIES = ["chess", "matplotlib", "networkx", "numpy"]
SECONDS = 120  # for one file


class Fetcher:
    """The last importer to be asked, and so only for what is missing."""

    def __init__(self) -> None:
        self._failed: dict[str, str] = {}  # a firewall can make each try a long wait

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in LIBRARIES:
            return None
        if name not in self._failed:
            try:
                _fetch(name)
                invalidate_caches()
                return PathFinder.find_spec(name)
            except ConnectionError as host:
                self._failed[name] = str(host)
        raise NotDownloaded(
            f"{name} could not be downloaded from {self._failed[name]}; "
            "restart the kernel to try again",
            name=name,
        )


def install() -> None:
    sys.meta_path.append(Fetcher())
    carry_on_without(import_module("IPython").get_ipython())


def _fetch(name: str) -> None:
    pyodide = import_module("pyodide_js")
    entry = getattr(pyodide.lockfile.packages, name)
    if hasattr(pyodide.loadedPackages, entry.name):
        return
    for needed in entry.depends:
        _fetch(needed)
    address = urljoin(pyodide.lockfileBaseUrl, entry.file_name)
    wheel = _download(address)
    if sha256(wheel).hexdigest() != entry.sha256:
        raise ConnectionError(urlsplit(address).hostname)
    ZipFile(BytesIO(wheel)).extractall(sysconfig.get_path("purelib"))
    setattr(pyodide.loadedPackages, entry.name, "default channel")


def _download(address: str) -> bytes:
    # An import cannot await, and this is the one request that a browser waits for.
    request = import_module("js").XMLHttpRequest.new()
    request.open("GET", address, False)
    request.responseType, request.timeout = "arraybuffer", SECONDS * 1000
    try:
        request.send()
    except import_module("pyodide.ffi").JsException:
        return b""
    return bytes(request.response.to_bytes())

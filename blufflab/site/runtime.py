"""Pyodide, the Python that runs in a browser. A site carries its own copy."""

import base64
import hashlib
import io
import json
import os
import ssl
import tarfile
import urllib.request
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path

import platformdirs
import truststore

VERSION = "314.0.8"
URL = f"https://registry.npmjs.org/pyodide/-/pyodide-{VERSION}.tgz"
SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
VARIABLE = "BLUFFLAB_RUNTIME"
LIBRARY = "python_stdlib.zip"
_FILES = {  # some hosts do not know that .mjs is a script
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide-lock.json": "pyodide-lock.json",
    LIBRARY: LIBRARY,
}
_MOST_BYTES = 30_000_000
_BY_HAND = f"run 'npm install pyodide@{VERSION}' and give --runtime node_modules/pyodide"


def files(folder: Path | None = None) -> dict[str, bytes]:
    """By their names in a site. Without a folder, they are downloaded once and kept."""
    if named := folder or os.environ.get(VARIABLE):
        return _from_folder(Path(named))
    with tarfile.open(fileobj=io.BytesIO(_package())) as package:
        found = {name: package.extractfile(f"package/{file}") for file, name in _FILES.items()}
        return {name: file.read() for name, file in found.items() if file}


def _from_folder(folder: Path) -> dict[str, bytes]:
    if missing := [file for file in ("package.json", *_FILES) if not (folder / file).is_file()]:
        raise ValueError(f"{folder} has no {missing[0]}, so it is not Pyodide: {_BY_HAND}.")
    version = json.loads((folder / "package.json").read_bytes()).get("version", "unknown")
    if version != VERSION:  # python.js and compiler.js use parts that are not public
        raise ValueError(f"{folder} is Pyodide {version}, not {VERSION}: {_BY_HAND}.")
    return {name: (folder / file).read_bytes() for file, name in _FILES.items()}


def _package() -> bytes:
    kept = platformdirs.user_cache_path("blufflab", False) / f"pyodide-{VERSION}.tgz"
    with suppress(OSError):
        if is_genuine(content := kept.read_bytes()):
            return content
    # python.org's Python for a Mac has no certificates of its own, so the system's are used.
    trust = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        with urllib.request.urlopen(URL, timeout=60, context=trust) as response:
            content = bytes(response.read(_MOST_BYTES))
    except (OSError, HTTPException) as error:
        raise ValueError(
            f"Python for the browser could not be downloaded ({getattr(error, 'reason', error)}). "
            f"The first site needs the internet: connect and try again, or {_BY_HAND}."
        ) from None
    if not is_genuine(content):
        raise ValueError(
            f"What came from {URL} does not have the expected checksum, so it was not used. A "
            f"school's filter may have changed it: try another network, or {_BY_HAND}."
        )
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(content)
    return content


def is_genuine(content: bytes) -> bool:
    return base64.b64encode(hashlib.sha512(content).digest()).decode() == SHA512
